// The frame of the page: pane sizes, the phone's one pane at a time, the theme, and presenting.
import { byId, closest } from "./core/dom";
import { effect } from "./core/signal";
import { boot } from "./core/state";
import { Preference } from "./core/storage";
import { mountTheme } from "./core/theme";

const root = document.documentElement;
const smallestPane = 60;

/** Each pane's share of the window, in percent, once the user has dragged it. */
const sizes = new Preference<Record<string, number>>(`sizes.${boot.mode}`, {});

export function mountLayout(): void {
  document.querySelectorAll<HTMLElement>(".splitter").forEach(mountSplitter);
  byId("switcher").onclick = (event) => showPane(closest(event, "button")?.dataset.pane ?? "view");
  showPane(boot.exercise ? "inputs" : "view");
  if (boot.exercise) byId("submit-here").onclick = () => byId("check").click();

  mountTheme();
  byId("present").onclick = () => present();
  byId("help").onclick = () => byId<HTMLDialogElement>("help-dialog").showModal();
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.onclick = (event) => closest(event, ".close") && dialog.close();
  }
}

/** Chooses the pane that a narrow screen shows. */
export function showPane(name: string): void {
  document.body.dataset.pane = name;
  for (const choice of byId("switcher").querySelectorAll("button")) {
    choice.ariaPressed = String(choice.dataset.pane === name);
  }
}

export function present(on?: boolean): void {
  byId("present").ariaPressed = String(root.classList.toggle("presenting", on));
}

export function isPresenting(): boolean {
  return root.classList.contains("presenting");
}

/** A vertical splitter sizes the pane to its left, and a horizontal one the pane below it. */
function mountSplitter(splitter: HTMLElement): void {
  const name = splitter.dataset.pane ?? "";
  const vertical = splitter.ariaOrientation === "vertical";
  const box = () => byId(name).getBoundingClientRect();
  const percent = (pixels: number) => (100 * pixels) / (vertical ? innerWidth : innerHeight);
  const resize = (pixels: number) =>
    sizes.save({ ...sizes.value, [name]: Math.min(percent(Math.max(pixels, smallestPane)), 70) });
  effect(() => {
    const size = sizes.value[name];
    if (size) root.style.setProperty(`--${name}-size`, `${size}${vertical ? "vw" : "vh"}`);
    splitter.ariaValueNow = (size ?? percent(vertical ? box().width : box().height)).toFixed();
  });
  splitter.onpointerdown = (event) => {
    event.preventDefault();
    splitter.setPointerCapture(event.pointerId);
  };
  splitter.onpointermove = ({ pointerId, clientX, clientY }) => {
    if (splitter.hasPointerCapture(pointerId)) resize(vertical ? clientX - box().left : box().bottom - clientY);
  };
  splitter.onkeydown = (event) => {
    const [grow, shrink] = vertical ? ["ArrowRight", "ArrowLeft"] : ["ArrowUp", "ArrowDown"];
    const growth = { [grow]: 24, [shrink]: -24 }[event.key];
    if (!growth) return;
    event.preventDefault();
    resize((vertical ? box().width : box().height) + growth);
  };
}
