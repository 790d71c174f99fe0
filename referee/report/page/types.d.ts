// The data that the crate writes: summary.rs, profile.rs, odds.rs, lesson.rs and replay/.

type Child = Node | string | number | false | null | undefined | Child[];
type Attributes = Record<string, string | number | boolean | null | undefined>;

interface Results { wins: number; draws: number; losses: number }
interface Opponent extends Results { name: string; score: number }

interface Row extends Results {
  rank: number;
  name: string;
  games: number;
  score: number;
  turns_to_win: number | null;
  fault_counts: Record<string, number>;
  rating: number | null;
  rating_low: number | null;
  rating_high: number | null;
  group: number | null;
  too_close: boolean;
  points?: number;
  buchholz?: number;
  sonneborn_berger?: number;
  seeded?: number;
  version?: number;
  proven?: number | null;
}

interface Version {
  name: string;
  version: number;
  entered: string;
  status: "current" | "replaced" | "refused" | "retired";
  reason: string | null;
  games: number;
  rating: number | null;
  rating_low: number | null;
  rating_high: number | null;
}

interface Habit { title: string; count: number; advice: string; game: string; turn: number; example: string }
interface Lesson { worst: string[]; coached: number; shots: number; wasted: number; habits: Habit[] }
interface OwnPage { name: string; lessons: Lesson[] }

interface Figures { mean: number | null; low: number | null; high: number | null; median: number | null }

interface BotScore {
  name: string;
  fleets: number;
  finished: number;
  turns: Figures;
  shots: Figures;
  fault_counts: Record<string, number>;
}

interface Practice {
  fleets_from: string | null;
  bots: BotScore[];
  differences: { a: string; b: string; turns: Figures }[];
}

interface Finding {
  verdict: "stronger" | "not_stronger" | "undecided";
  elo: number | null;
  elo_low: number | null;
  elo_high: number | null;
  llr: number;
  llr_bounds: [number, number];
}

interface Pairing extends Partial<Results> { a: string; b: string | null; points: [number, number] | null; winner: string | null }
interface Rounds { left_out: number; rounds: Pairing[][] }
interface Listing { id: string; players: string[]; winner: number | null; turns: number; fault: boolean }

interface Summary {
  title: string | null;
  rules: string;
  columns: number;
  players: number;
  max_turns: number;
  style: string;
  games: number;
  planned_games: number;
  complete: boolean;
  public: boolean;
  seed: string | null;
  folder: string | null;
  rows: Row[];
  history: Version[] | null;
  has_marks: boolean;
  own: OwnPage | null;
  finding: Finding | null;
  challenge: [challenger: string, elo0: number, elo1: number] | null;
  practice: Practice | null;
  crosstable: Opponent[][];
  swiss: Rounds;
  bracket: Rounds;
  listings: Listing[];
  version: number | null;
  activity: "waiting" | "live" | "stopped" | "finished" | null;
}

interface Cause { count: number; title: string; message: string; games: string[] }

type Means = [all: number | null, won: number | null, lost: number | null];

/** A figure that a bot sent with its replies. */
interface BotFigure {
  name: string;
  replies: number;
  mean: number | null;
  mean_won: number | null;
  mean_lost: number | null;
  by_turn: [turn: number, means: Means][];
}

interface Profile {
  source: string | null;
  sampled: number;
  placed: number[];
  fired_first: number[];
  fired: number[];
  turns_to_win: Record<string, number>;
  median_micros: number | null;
  worst_micros: number | null;
  reply_times: Record<string, number>;
  figures: BotFigure[];
  games_with_figures: number;
  figure_caveats: string[];
  opponents: Opponent[];
  opponents_left_out: number;
  faults: Cause[];
}

type Clue = "miss" | "maybe_sighted" | "sighted" | "maybe_hit" | "hit";
interface Ship { class: string; letter: string; cells: string[]; hits: number; hull: number; sunk: boolean }

interface Description {
  action: string;
  answers: [effect: string, words: string][];
  aim: { board: number; kind: "shot" | "mine" | "identification"; cells: string[] } | null;
  range: [string, string] | null;
}

interface Change {
  description: Description | null;
  fleets: [board: number, ships: Ship[]][];
  marks: [board: number, cell: string, turn: number, clue: Clue][];
}

interface Step {
  seat: number | null;
  turn: number;
  micros: number | null;
  lines: { seat: number; is_reply: boolean; text: string }[];
  log: string[];
  text?: string[];
  figures?: [name: string, value: number][];
  heat?: Record<string, number>;
  left_out?: string;
  fault: string | null;
  views: Change[];
}

interface Replay {
  columns: number;
  rows: number;
  moving: boolean;
  names: string[];
  attackers: number[];
  seats: { place: number; outcome: "win" | "draw" | "loss"; turns: number }[];
  first: number;
  end: string;
  steps: Step[];
  match_length: number | null;
}

interface SalvoOdds { turn: number; chances: number[]; best_cell: string | null; worst: boolean; mistakes: string[] }

/** Numbers over a board. Each has a shade from 0 to 1, a short label, and words for its tooltip. */
interface Layer { kind: "heat" | "odds"; cells: { cell: string; shade: number; label: string; words: string }[]; best?: string | null }

/** A board after some steps. A track is the cells that a ship has been on. */
interface BoardState { ships: Ship[]; tracks: string[][]; marks: Map<string, { turn: number; clue: Clue }> }

/** What the viewer shows: a step, as one seat knew it or, if that is null, as it truly was. */
interface Position { step: number; seat: number | null }

interface View {
  title: string;
  content: Child;
  isReplay?: boolean;
  /** Takes a key, and tells whether it was one of its own. */
  press?: (key: string) => boolean;
  leave?: () => void;
}

/** How far a page is scrolled, and the state of each of its panes. */
interface Layout { top: number; panes: Record<string, { open: boolean; left: number; focus: boolean }> }
