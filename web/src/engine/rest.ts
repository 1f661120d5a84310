// The engine's second part is a module of its own, so that a bundler gives it a file that loads later.
export { default } from "packed:rest";
