// Each shape is one quad, a pixel larger than itself. No varying is `flat`, because Apple's GPUs emulate those.
// The build strips the comments and spaces from the shaders.

/** The texture of discs has this many in a row. */
export const discsPerRow = 1024;

/** `mode` is 0 for packed lines, 1 for links, and 2 for discs. */
export const vertexShader = `#version 300 es
  precision highp float;
  // A line is its two ends and then its width and colour. A link is two indices. A disc is an index and an angle.
  layout(location=0) in uvec2 first;
  layout(location=1) in uvec2 second;
  layout(location=2) in uvec2 third;
  uniform highp usampler2D discs;
  // The canvas's width and height, the mode, and the width of a link or an outline.
  uniform vec4 frame;
  // For links: their distance, their opacity, and whether they blend their discs' colours.
  // For a figure: its centre, its radius and the angle of a corner.
  uniform vec4 place;
  // The figure's corners, the normal of its first edge, and the coats of paint.
  uniform vec4 form;
  uniform vec4 ink;
  out vec2 local;
  out vec2 extent;
  out vec4 paint;

  uvec4 disc(uint index) { return texelFetch(discs, ivec2(index & 1023u, index >> 10), 0); }
  vec4 color(uint bytes) { return vec4(uvec4(bytes, bytes >> 8, bytes >> 16, bytes >> 24) & 255u) / 255.; }
  vec2 turn(vec2 point, vec2 by) { return point.x * by + point.y * vec2(-by.y, by.x); }

  void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2. - 1., at;
    if (frame.z > 1.) {
      uvec4 record = disc(first.x);
      vec3 circle = uintBitsToFloat(record.xyz);
      float angle = uintBitsToFloat(first.y);
      extent = vec2(circle.z * place.z);
      local = corner * sign(circle.z) * (extent + (frame.w / 2. + 1.) / form.y);
      at = circle.xy + turn(circle.z * place.xy + turn(local, vec2(cos(place.w), sin(place.w))), vec2(cos(angle), sin(angle)));
      paint = color(record.w);
    } else {
      uvec4 from = uvec4(first, third), to = uvec4(second, third);
      if (frame.z > 0.) { from = disc(first.x); to = disc(first.y); }
      vec2 start = uintBitsToFloat(from.xy), span = uintBitsToFloat(to.xy) - start;
      float size = length(span);
      extent = vec2(size, frame.z > 0. ? frame.w : uintBitsToFloat(third.x)) / 2.;
      local = corner * (extent + 1.);
      at = start + span / 2. + turn(local, size > 0. ? span / size : vec2(1, 0));
      paint = (color(from.w) + color(to.w)) / 2.;
      if (frame.z > 0.) {
        paint = place.z > 0. ? vec4(paint.rgb, 1) : ink;
        paint.a = clamp(paint.a * place.y * (1. - size / place.x), 0., 1.);
      }
    }
    paint.rgb *= paint.a;
    gl_Position = vec4((at / frame.xy * 2. - 1.) * vec2(1, -1), 0, 1);
  }`;

export const fragmentShader = `#version 300 es
  precision highp float;
  uniform vec4 frame;
  uniform vec4 form;
  uniform vec4 ink;
  in vec2 local;
  in vec2 extent;
  in vec4 paint;
  out vec4 pixel;

  vec4 over(vec4 top, vec4 under) { return top + under * (1. - top.a); }

  void main() {
    if (frame.z < 2.) {
      vec2 box = clamp(extent + .5 - abs(local), vec2(0), min(2. * extent, 1.));
      pixel = paint * box.x * box.y;
    } else {
      // A disc narrower than a pixel is drawn a pixel wide and fainter, so that it keeps its ink.
      float radius = max(extent.x, .5), faint = extent.x / radius, depth = radius - length(local);
      if (form.x > 0.) {
        // A figure is folded into the wedge between a corner and the middle of the next edge.
        float wedge = 3.14159265 / form.x, angle = abs(mod(atan(local.y, local.x) + wedge, 2. * wedge) - wedge);
        depth = dot(vec2(radius, 0) - length(local) * vec2(cos(angle), sin(angle)), form.yz);
      }
      vec4 fill = paint * clamp(depth + .5, 0., 1.) * faint * faint;
      vec4 outline = vec4(ink.rgb, 1) * ink.a * clamp(frame.w / 2. + .5 - abs(depth), 0., min(frame.w, 1.));
      pixel = over(fill * min(form.w, 1.), over(outline, fill * max(form.w - 1., 0.)));
    }
  }`;
