// The script of the lessons' and the reference's pages.
import { steadyClicks } from "./core/clicks";
import { all, byId } from "./core/dom";
import { recall } from "./core/storage";
import { mountTheme } from "./core/theme";
import { showDrafts } from "./drafts/list";
import { draftAddress } from "./fragment";
import { mountSearch } from "./reference";

mountTheme();
steadyClicks();
byId("drafts").onclick = () => showDrafts(({ key }) => location.assign(draftAddress(key)));
for (const item of all("[data-lesson]")) item.classList.toggle("solved", !!recall(`solved.${item.dataset.lesson}`));
const filter = document.querySelector<HTMLInputElement>("#filter");
if (filter) mountSearch(filter);
