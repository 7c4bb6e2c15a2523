// What Python sends (see lab/answers.py and lab/drawing.py), and what the modules share.

declare const Plotly: any;

type Values = Record<string, string>;
type Span = [number, number];
/** Along a log axis, places are powers of ten. Null lifts the pen. */
type Places = (number | null)[];

interface Axis {
  title: string;
  range: Span;
  ticks: [number, string][] | null;
  log: boolean;
  percent: boolean;
  whole: boolean;
}

interface Shape {
  type: "line" | "dots" | "path" | "text" | "image";
  x: Places;
  y: Places;
  colour: string;
  label?: string;
  labelAt: number;
  layer?: string;
  until?: string;
  // Lines, and paths that are stroked.
  width?: number;
  style?: "solid" | "dashed" | "dotted";
  steps?: boolean;
  marked?: boolean;
  // Dots.
  low?: Places;
  high?: Places;
  size?: number | number[];
  shape?: string | string[];
  colours?: string[];
  shades?: number[];
  names?: string[];
  toggles?: string;
  // Paths that are filled.
  opacity?: number;
  // Images.
  source?: string;
}

interface Chart {
  x: Axis;
  y: Axis;
  shapes: Shape[];
  cursor: number | null;
  title: string;
  guess: "x" | "y" | null;
  equal: boolean;
  width: number;
  below: boolean;
}

interface Clause {
  parts: string[];
  layers: string[];
}

interface Frame {
  charts: Chart[];
  readouts: { label: string; text: string; interval: string; layers: string[] }[];
  verdict: Clause[];
  notes: Clause[];
}

interface Control {
  name: string;
  label: string;
  kind: "slider" | "choice" | "switch" | "text" | "matrix" | "data";
  text: string;
  /** The data control whose file this option helps to read. */
  owner: string | null;
  initial: string;
  stops: string[];
  at: number;
  /** The text that keeps a slider's place while one of those that it `follows` moves. */
  held?: string;
  follows?: string[];
  options: [string, string][];
  cells: string[][];
  square: boolean;
  accepts: string;
  hint: string;
  summary?: string;
  preview?: string[][];
}

interface Reply {
  key: string;
  values: Values;
  controls: Control[];
  refused: Values;
  adjusted: string[];
  preset: number | null;
  random: boolean;
  frame?: Frame;
  /** Why there is no frame, and whether the user's file is the cause. */
  error?: string;
  unreadable?: boolean;
  /** In place of everything but the key. */
  failure?: string;
}

interface Guess {
  guess: string;
  plain: number | null;
  log: number | null;
}

interface Outline {
  path: string;
  title: string;
  question: string;
  layers: [string, string][];
  proofSteps: number;
  presets: { name: string; settings: Values }[];
  buildsOn: [string, string][];
}

interface PageData {
  base: string;
  assets: string;
  styles: string[];
  session: string;
  mostBytes: number;
  outlines: Outline[];
}

/** Streamlit's side of the component. */
interface Host {
  parentElement: HTMLElement;
  setStateValue(name: string, value: unknown): void;
}

/** All that a link holds besides the experiment's values. */
interface Place {
  exp: string;
  present: boolean;
  /** Steps of the reveal taken; null when it is not in use. */
  reveal: number | null;
  guess: string;
  pin: string;
  scenes: string[];
  slide: number;
}

interface Look {
  colours: Record<string, string>;
  family: string;
  font: number;
  scale: number;
  leastWidth: number;
  leastFont: number;
}

/** How a frame is to be shown. */
interface Showing {
  look: Look;
  hidden: Set<string>;
  pinned?: Frame | null;
  guess?: Guess | null;
  /** A slider is moving, so labels keep their places if they can. */
  moving?: boolean;
}

/** What a control may ask of whoever holds the values. */
interface Hands {
  /** Resolves to the reason why the change was refused, or to "". */
  change(patch: Values): Promise<string>;
  slide(name: string, stop: string): void;
  attend(name: string): void;
  grip(held: boolean): void;
  readonly settled: boolean;
}

interface Widget {
  element: HTMLElement;
  update(control: Control, all: Control[]): void;
  stop?(): void;
}
