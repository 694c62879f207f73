// What Spirvana's other packages share with this one. It is no part of the public surface, and changes freely.
export { Arena } from "./module/arena.js";
export { isEdited, markExamined } from "./module/edited.js";
export { NONE, objectList, tabulate } from "./module/lists.js";
