// What floats over the panes: menus, tooltips, toasts, and the notice under the top bar.
import { type Child, button, byId, fill, make } from "./dom";

const margin = 8;

function place(floating: HTMLElement, anchor: Element): void {
  const box = anchor.getBoundingClientRect();
  const [above, below] = [box.top - margin, innerHeight - box.bottom - margin];
  const upwards = floating.offsetHeight > below && above > below;
  floating.style.maxHeight = `${(upwards ? above : below) - 4}px`;
  floating.style.left = `${Math.max(margin, Math.min(box.left, innerWidth - floating.offsetWidth - margin))}px`;
  floating.style.top = upwards ? "auto" : `${box.bottom + 4}px`;
  floating.style.bottom = upwards ? `${innerHeight - box.top + 4}px` : "auto";
}

/** Opens a panel by its anchor. The arrow keys go through its controls. */
export function popover(anchor: Element, ...children: Child[]): HTMLElement {
  const panel = make("div.popover", { popover: "auto" }, ...children);
  const controls = () => [...panel.querySelectorAll<HTMLElement>("input, button")];
  panel.addEventListener("toggle", () => panel.matches(":popover-open") || panel.remove());
  panel.onkeydown = (event) => {
    const direction = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!direction) return;
    event.preventDefault();
    const all = controls();
    all.at((all.indexOf(event.target as HTMLElement) + direction) % all.length)?.focus();
  };
  anchor.after(panel);
  panel.showPopover();
  place(panel, anchor);
  controls()[0]?.focus();
  return panel;
}

export function menuItem(title: string, detail: string, choose: () => void): HTMLElement {
  const item = make("button.item", {}, make("strong", {}, title), detail && make("span", {}, detail));
  item.onclick = () => {
    item.closest<HTMLElement>("[popover]")?.hidePopover();
    choose();
  };
  return item;
}

/** Shows a tooltip for the element that the pointer rests on, if `describe` has one for it. */
export function tooltips(area: HTMLElement, describe: (target: HTMLElement) => Promise<Child> | Child): void {
  area.addEventListener("mouseover", ({ target }) => {
    if (!(target instanceof HTMLElement)) return;
    const tip = make("div.tooltip", { role: "tooltip" });
    const hovered = () => target.isConnected && target.matches(":hover");
    setTimeout(async () => {
      const content = hovered() && (await describe(target));
      if (!content || !hovered()) return;
      document.querySelector(".tooltip")?.remove();
      fill(tip, [content]);
      document.body.append(tip);
      place(tip, target);
      for (const type of ["mousemove", "keydown", "wheel"]) dismissOn(type, tip, target);
    }, 350);
  });
}

function dismissOn(type: string, tip: HTMLElement, target: HTMLElement): void {
  const dismiss = (event: Event) => {
    if (type === "mousemove" && event.target === target) return;
    tip.remove();
    removeEventListener(type, dismiss);
  };
  addEventListener(type, dismiss, { passive: true });
}

/** Says something in passing. With an action, it stays long enough to be reached. */
export function toast(message: string, action?: HTMLElement): void {
  document.querySelector(".toast")?.remove();
  const element = make("div.toast", { role: "status", popover: "manual" }, message, action);
  action?.addEventListener("click", () => element.remove());
  document.body.append(element);
  element.showPopover(); // above any dialog
  setTimeout(() => element.remove(), action ? 8000 : 2500);
}

/** Tells the user something that stays until they dismiss it. It returns a function that takes it back. */
export function notify(message: string, action?: HTMLElement): () => void {
  const [notice, text] = [byId("notice"), make("span", {}, message)];
  const dismiss = () => {
    if (text.isConnected) notice.hidden = true;
  };
  fill(notice, [text, action, button("Dismiss", dismiss)]);
  notice.hidden = false;
  return dismiss;
}

/** Opens a dialog that lasts until it is closed. */
export function openDialog(title: string, ...children: Child[]): HTMLDialogElement {
  const header = make(
    "header",
    {},
    make("h2", {}, title),
    button("Close", () => dialog.close()),
  );
  const dialog: HTMLDialogElement = make(
    "dialog",
    { ariaLabel: title, onclose: () => dialog.remove() },
    header,
    ...children,
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export async function copy(text: string, what: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    toast(`Copied ${what}`);
  } catch {
    copyAsSelection(text, what); // a page on plain HTTP has no clipboard
  }
}

/** If the browser will not copy the selection either, the text stays on screen for the user to copy. */
function copyAsSelection(text: string, what: string): void {
  const area = make("textarea", { value: text, readOnly: true, rows: 12, ariaLabel: "The text to copy" });
  const dialog = openDialog(`Copy ${what} from here`, area);
  area.focus();
  area.select();
  if (!document.execCommand("copy")) return;
  dialog.close();
  toast(`Copied ${what}`);
}
