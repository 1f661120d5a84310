// carom/react. Each component is in a module of its own, so that a page pays only for the engine that it uses.
export { Particles, Particles as default, type ParticlesProps } from "./react/particles.js";
export { Carom, type CaromProps } from "./react/carom.js";
export type { ParticlesHandle, ParticlesOptions } from "./particles.js";
