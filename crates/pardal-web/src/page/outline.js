// For tsc alone: under this name the server gives the shared script itself.
export * from "../../../pardal-draw/src/outline.js";
