import type { Scene, Segment, Vec2, View } from "carom";

/**
 * Nothing on the open plane would bring back a disc that was thrown, or put down outside the picture. After such a move
 * this gives four segments around the picture and every disc. Otherwise it gives none.
 */
export function fenceFor(view: View, scene: Scene, wasThrown: boolean): Segment[] {
  if (scene.box || scene.bed) return [];
  const corners = view.canvas.getBoundingClientRect();
  let [left, top] = view.toWorld([corners.left, corners.top]);
  let [right, bottom] = view.toWorld([corners.right, corners.bottom]);
  const { positions, radii } = view.world;
  const isOutside = (at: number, index: number): boolean =>
    index % 2 ? at < bottom || at > top : at < left || at > right;
  if (!wasThrown && !positions.some(isOutside)) return [];
  radii.forEach((radius, index) => {
    const [x, y, room] = [positions[2 * index], positions[2 * index + 1], 1.1 * radius];
    [left, right] = [Math.min(left, x - room), Math.max(right, x + room)];
    [bottom, top] = [Math.min(bottom, y - room), Math.max(top, y + room)];
  });
  const posts: Vec2[] = [[left, bottom], [right, bottom], [right, top], [left, top]];
  return posts.map((from, index) => ({ from, to: posts[(index + 1) % posts.length] }));
}
