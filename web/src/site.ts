// The script of the lessons' and the reference's pages.
import { all } from "./core/dom";
import { recall } from "./core/storage";
import { mountTheme } from "./core/theme";
import { mountSearch } from "./reference";

mountTheme();
for (const item of all("[data-lesson]")) item.classList.toggle("solved", !!recall(`solved.${item.dataset.lesson}`));
const filter = document.querySelector<HTMLInputElement>("#filter");
if (filter) mountSearch(filter);
