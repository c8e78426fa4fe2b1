// Makes one click do one thing, on a page whose buttons are redrawn as results arrive.
import { closest } from "./dom";

/** The buttons that change the document or go away. A second click would repeat them, or hit what took their place. */
const singleUse = ".once, .chip, .cm-diagnosticAction";

export function steadyClicks(): void {
  addEventListener("click", ignoreSecondClick, { capture: true });

  // A browser makes no click of a press whose button was replaced before the release.
  let pressed: HTMLElement | undefined;
  addEventListener("mousedown", (event) => (pressed = event.button === 0 ? closest(event, "button") : undefined), true);
  addEventListener("mouseup", (event) => {
    const released = closest(event, "button");
    const wasRedrawn = pressed && !pressed.isConnected && released && nameOf(released) === nameOf(pressed);
    if (wasRedrawn) released.dispatchEvent(new MouseEvent("click", event));
    pressed = undefined;
  });
}

function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail > 1 && closest(event, singleUse)) event.stopPropagation();
}

function nameOf(button: HTMLElement): string {
  return button.ariaLabel || button.title || button.textContent;
}
