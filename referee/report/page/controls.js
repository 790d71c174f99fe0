// Play, pause, step and scrub, by pointer or keyboard.
import { button, fill, html, svg } from "./dom.js";

const ICONS = {
  first: "M5 5h2.5v14H5zM19 5v14L8.5 12z",
  back: "M15 4l2 2-6 6 6 6-2 2-8-8z",
  play: "M8 4.5v15L20 12z",
  pause: "M6.5 5h4v14h-4zM13.5 5h4v14h-4z",
  forward: "M9 4L7 6l6 6-6 6 2 2 8-8z",
  last: "M16.5 5H19v14h-2.5zM5 5v14l10.5-7z",
};
const STEP_MS = 1000;

/** The speed carries over from one game to the next. */
let chosenSpeed = 1;

/** @param {keyof typeof ICONS} name */
function icon(name) {
  return svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));
}

export class Controls {
  /** @param {number} last the last step @param {(step: number) => void} show */
  constructor(last, show) {
    this.last = last;
    this.show = show;
    this.step = 0;
    this.timer = 0;
    this.slider = html("input", { type: "range", min: 0, max: last, "aria-label": "Step" });
    this.slider.addEventListener("input", () => this.jump(this.slider.valueAsNumber));
    this.speed = html("select", { "aria-label": "Speed" }, [0.5, 1, 2, 4, 10].map((times) => html("option", { value: times, selected: times === chosenSpeed }, `${times}×`)));
    this.speed.addEventListener("change", () => (chosenSpeed = Number(this.speed.value)));
    this.toggle = button({ class: "primary" }, () => this.playOrPause());
    this.counter = html("span", { class: "counter" });
    this.pause();
  }

  element() {
    /** @param {keyof typeof ICONS} name @param {string} label @param {() => number} goal */
    const jumpButton = (name, label, goal) => button({ "aria-label": label, title: label }, () => this.jump(goal()), icon(name));
    return html("div", { class: "controls" },
      jumpButton("first", "First step (Home)", () => 0),
      jumpButton("back", "Back (←)", () => this.step - 1),
      this.toggle,
      jumpButton("forward", "Forward (→)", () => this.step + 1),
      jumpButton("last", "Last step (End)", () => this.last),
      this.slider, this.counter, this.speed);
  }

  /** @param {number} step */
  go(step) {
    this.step = Math.max(0, Math.min(this.last, step));
    this.slider.value = String(this.step);
    fill(this.counter, `${this.step} / ${this.last}`);
    this.show(this.step);
  }

  /** @param {number} step */
  jump(step) {
    this.pause();
    this.go(step);
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = 0;
    this.setToggle("play", "Play (Space)");
  }

  playOrPause() {
    if (this.timer) return this.pause();
    this.setToggle("pause", "Pause (Space)");
    const advance = (step = this.step + 1) => {
      this.go(step);
      if (this.step === this.last) this.pause();
      else this.timer = setTimeout(() => advance(), STEP_MS / chosenSpeed);
    };
    advance(this.step === this.last ? 0 : this.step + 1);
  }

  /** @param {keyof typeof ICONS} name @param {string} label */
  setToggle(name, label) {
    fill(this.toggle, icon(name));
    this.toggle.title = this.toggle.ariaLabel = label;
  }

  /** Tells whether the key was one of its own. @param {string} key */
  press(key) {
    const goal = new Map([
      ["ArrowLeft", this.step - 1], ["ArrowRight", this.step + 1],
      ["PageUp", this.step - 10], ["PageDown", this.step + 10],
      ["Home", 0], ["End", this.last],
    ]).get(key);
    if (goal !== undefined) this.jump(goal);
    else if (key === " ") this.playOrPause();
    return goal !== undefined || key === " ";
  }
}
