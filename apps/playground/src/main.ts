import { Playground } from "./playground.js";

new Playground().start();
