// Each game runs its own script, and its listing has the same button as an example's.
import "../examples/main.js";
