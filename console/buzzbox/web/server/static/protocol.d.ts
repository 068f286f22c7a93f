// Made from web/protocol/ by `make page-types`. Do not edit it.

export type Refusal = "code" | "full" | "moved" | "removed" | "replaced" | "token" | "wait";

/** A kiosk's name and look. Each ink can be read on its colour, and `heading` if it is large. */
export type Brand = {
  title: string;
  welcome: string;
  logo: string;
  background: string;
  ink: string;
  accent: string;
  accent_ink: string;
  heading: string;
  card: string;
};

export type Page = SeatPage | TablePage | HostPage | OverlayPage | BoxPage;

/** A phone asks for a new seat with the join code, or for its old one with its token. */
export type Hello = {
  type: "hello";
  token?: string | null;
  code?: string | null;
  name?: string;
};

/** A phone answers ping number `n`, at its own time `t`. */
export type Pong = {
  type: "pong";
  n: number;
  t: number;
};

/** A key on a phone went down or came up, at its own time `t`. */
export type KeyEdge = {
  type: "key";
  key: "A" | "B" | "C";
  down: boolean;
  t: number;
};

/** A phone or the host chooses an item of the menu that it was shown. */
export type Pick = {
  type: "pick";
  id: string;
};

/** A phone gives one of its view's answers, with any `text` for it, at its own time `t`. */
export type Answer = {
  type: "answer";
  id: string;
  t: number;
  text?: string;
};

/** A phone answers on its number pad. */
export type Number = {
  type: "number";
  value: number;
};

/** A phone tells what is in its text box: at each change, and once more when it is `done`. */
export type Typed = {
  type: "typed";
  text: string;
  done: boolean;
};

/** A phone has opened a game's rules, or closed them. */
export type Reading = {
  type: "reading";
  open: boolean;
};

/** A phone or the host asks to pause the game. */
export type Pause = {
  type: "pause";
};

/** A phone gives up its seat. */
export type Leave = {
  type: "leave";
};

/** A key of the virtual box went down or came up. Seat 0 is the table. */
export type Pin = {
  type: "pin";
  seat: number;
  key: "A" | "B" | "C";
  down: boolean;
};

/** A phone or the host does something that its view offers, and that is no race. */
export type Do = {
  type: "do";
  id: string;
};

/** The teacher says that a pupil is away or, with `away` false, that they are back. */
export type Away = {
  type: "away";
  pupil: number;
  away: boolean;
};

/** The teacher passes over one question of one pupil. With no class there is no `pupil`. */
export type MoveOn = {
  type: "move-on";
  pupil: number | null;
  question: number;
};

/** The host names the player at a seat. */
export type Rename = {
  type: "rename";
  seat: number;
  name: string;
};

/** The host hides the name of the player at a seat, or shows it again. */
export type Hide = {
  type: "hide";
  seat: number;
  hidden: boolean;
};

/** The host takes these initials off every board of high scores. */
export type Unsign = {
  type: "unsign";
  initials: string;
};

/** The host moves a phone to another seat, swapping it with any phone that is there. */
export type Move = {
  type: "move";
  seat: number;
  to: number;
};

/** The host sends a player away from the table. */
export type Remove = {
  type: "remove";
  seat: number;
};

/** The host gives the player at `seat` to the phone at `to`, whose own player goes. */
export type Give = {
  type: "give";
  seat: number;
  to: number;
};

/** A phone takes up the offer of the player that it had in another browser. */
export type Claim = {
  type: "claim";
};

/** The host puts the player at a seat in a team, or with 0, in none. */
export type PutInTeam = {
  type: "team";
  seat: number;
  team: number;
};

/** The host deals everyone into so many teams, or with 0, dissolves the teams. */
export type Shuffle = {
  type: "shuffle";
  count: number;
};

/** The host names a team. */
export type NameTeam = {
  type: "name_team";
  team: number;
  name: string;
};

/** The host starts a lesson, with a class's list or without one. */
export type Lesson = {
  type: "lesson";
  class_id: number | null;
  game: string;
  preset: string;
};

/** The host starts a short lesson on one need, for the pupils whom a report names. */
export type FollowUp = {
  type: "follow-up";
  class_id: number;
  game: string;
  need: string;
  year: number;
  pupils: number[];
};

/** The host chooses the pack that the next quiz is dealt from. */
export type ChoosePack = {
  type: "pack";
  name: string;
};

/** The host sets the box's clock. */
export type Date = {
  type: "date";
  year: number;
  month: number;
  day: number;
  hour: number;
  minute: number;
};

/** The host chooses which of the box's addresses guests are shown. */
export type Address = {
  type: "address";
  address: string;
};

/** The host changes a volume, a quiet hour, or how races are cued. */
export type Setting = {
  type: "setting";
  name: string;
  value: number;
};

/** The host switches the box off. */
export type Off = {
  type: "off";
};

/** A phone chooses the sound of its player's buzz. */
export type Buzzer = {
  type: "buzzer";
  name: string;
};

/** A phone, or the TV that has the sound, has begun or finished a timed `Speech`. */
export type Speaking = {
  type: "speaking";
  take: number;
  finished: boolean;
};

/** A TV asks to make the table's sound. If nobody has clicked, it asks only `if_free`. */
export type TakeSound = {
  type: "take_sound";
  if_free: boolean;
};

/** A TV hands the table's sound back. */
export type Mute = {
  type: "mute";
};

export type FromPhone = Claim | Pong | KeyEdge | Pick | Do | Answer | Number | Typed | Reading | Pause | Leave | Buzzer | Speaking;

export type FromTv = TakeSound | Mute | Speaking;

export type FromHost = Pick | Do | Pause | Rename | Hide | Unsign | Move | Remove | Give | PutInTeam | Shuffle | NameTeam | Away | MoveOn | Lesson | FollowUp | ChoosePack | Date | Address | Setting | Off;

/** A kiosk's plays, earliest first, and its questions by pack, the hardest first. */
export type Figures = {
  plays: Plays[];
  questions: QuestionFigures[];
};

/** The reply to a request under /kiosk/. A refusal has only `ok` and `said`. */
export type KioskAnswer = {
  ok: boolean;
  said: string[];
  logo: string;
  brand: Brand | null;
  call: string;
  panels: string[];
  figures: Figures | null;
};

/** A pack's question, on its way to or from the editor. */
export type PackQuestion = {
  text: string;
  answers: string[];
  choices: string[];
  round: string;
  points: number;
  seconds: number;
  media: string;
  margin: string;
  stored: string;
};

/** The reply to a request under /packs/. A plain refusal has only `ok` and `said`. */
export type PackAnswer = {
  ok: boolean;
  said: string[];
  question: "answers-are" | "replace" | null;
  fault_at: number | null;
  name: string;
  version: string;
  questions: PackQuestion[];
  left_out: string[];
  stored: string;
};

/** A sound that the host may replace, and their own `file` if that plays instead. */
export type ListedSound = {
  name: string;
  label: string;
  file: string | null;
};

/** Sounds that are listed together. */
export type SoundGroup = {
  label: string;
  sounds: ListedSound[];
};

/** The reply to a request under /own-sounds. A refusal has only `ok` and `said`. */
export type SoundsAnswer = {
  ok: boolean;
  said: string[];
  groups: SoundGroup[];
};

/** A 1-bit picture, in which `#` is lit. */
export type Icon = {
  text: string;
  rows: string[];
};

export type Face = string | Icon;

/** Words that wrap. */
export type Text = {
  kind: "text";
  text: string;
  size: string;
};

/** A number or a word, as large as fits. */
export type Big = {
  kind: "big";
  text: string;
};

/** A pupil's name, which is `hidden` from a page that has not been unlocked. */
export type Name = {
  kind: "name";
  text: string;
  hidden: boolean;
};

/** An icon, as large as fits. */
export type Picture = {
  kind: "picture";
  icon: Icon;
  lean: number;
};

/** Widgets side by side. */
export type Row = {
  kind: "row";
  widgets: (Text | Big | Name | Picture | Row | Column | Tiles | Track | Grid | NumberLine)[];
};

/** Widgets one above another. */
export type Column = {
  kind: "column";
  widgets: (Text | Big | Name | Picture | Row | Column | Tiles | Track | Grid | NumberLine)[];
};

/** One of a strip of tiles. */
export type Tile = {
  face: string | Icon;
  caption: string | Icon | null;
  marked: boolean;
  ids: string[];
  owner: number | null;
};

/** A strip of cards, discs or bare icons. */
export type Tiles = {
  kind: "tiles";
  tiles: Tile[];
  shape: string;
  title: string | null;
};

/** One space of a track. */
export type Space = {
  pieces: Icon[];
  marked: boolean;
};

/** A line of spaces, with pieces standing on them. */
export type Track = {
  kind: "track";
  spaces: Space[];
};

/** One line of a grid. */
export type Line = {
  cells: (string | Icon)[];
  marked: boolean;
};

/** Scores or times, in columns. */
export type Grid = {
  kind: "grid";
  lines: Line[];
};

/** Numbers in rising order, with a hop from `origin` to `to`. */
export type NumberLine = {
  kind: "number_line";
  numbers: number[];
  origin: number;
  to: number;
};

export type Widget = Text | Big | Name | Picture | Row | Column | Tiles | Track | Grid | NumberLine;

/** What a key does now. */
export type Binding = {
  id: string;
  key: "A" | "B" | "C";
  label: string;
  gesture: string;
  hold_ms: number;
  partner: "A" | "B" | "C" | null;
};

/** An entry of a menu. */
export type Item = {
  id: string;
  label: string;
  opens: boolean;
  preview: (Text | Big | Name | Picture | Row | Column | Tiles | Track | Grid | NumberLine)[];
  selected: boolean;
};

/** The list that is open. If it is `inline`, the screen's tiles stand for its items. */
export type Menu = {
  title: string | null;
  inline: boolean;
  items: Item[];
  path: string[];
  tapped: boolean;
};

/** One seat's press in a photo finish. */
export type Lane = {
  seat: number;
  name: string;
  marked: boolean;
  time_us: number | null;
  note: string | null;
};

/** A photo finish, in which presses within `band_us` of each other tie. */
export type Finish = {
  band_us: number;
  lanes: Lane[];
};

/** Names the script that draws this screen in place of its widgets, and gives it its data. */
export type Scene = {
  name: string;
  data: unknown;
};

/** The banner of a guided round: its tip now, and the id of what asks to skip the rest. */
export type Practice = {
  tip: string;
  skip: string | null;
};

/** A rule card. Its `picture` is one of the scene's `rulePictures`. */
export type Rule = {
  picture: string;
  words: string;
};

/** All that one viewer is shown, spelt out in the box's language. */
export type Screen = {
  body: (Text | Big | Name | Picture | Row | Column | Tiles | Track | Grid | NumberLine)[];
  keys: Binding[];
  menu: Menu | null;
  number_pad: boolean;
  lamp: boolean;
  inverted: boolean;
  large_labels: boolean;
  badge: Icon | null;
  notice: string | null;
  hint: string | null;
  bar: number;
  finish: Finish | null;
  scene: Scene | null;
  practice: Practice | null;
  teams: string[];
};

/** A recording, or with no `name`, notes as (hertz, milliseconds). It plays when it is new. */
export type Sound = {
  notes: [number, number][];
  take: number;
  name: string;
  alone: boolean;
};

/** Words that the box has signed. A page posts them to /speech, to hear the box's voice. */
export type Sentence = {
  text: string;
  lang: string;
  signature: string;
};

/** The same sentences twice: for a browser's own voice, and for one that has none. */
export type Speech = {
  for_a_browser: string[];
  for_the_box: Sentence[];
  expect: Sentence[];
  take: number;
  after_ms: number;
  timed: boolean;
};

/** A recording that plays for as long as it is named. One that plays once is an effect. */
export type Music = {
  name: string;
  loops: boolean;
};

/** How loudly to play each kind of sound, from 0 to 1. */
export type Gains = {
  music: number;
  effects: number;
  voice: number;
};

/** All that one page may play. */
export type Audio = {
  sound: Sound | null;
  speech: Speech | null;
  music: Music | null;
  gains: Gains;
  box_has_a_voice: boolean;
  room_has_a_voice: boolean;
};

/** Holds the owner's choices. Whatever is empty is left as Buzzbox has it. */
export type KioskSettings = {
  title?: Record<string, string>;
  welcome?: Record<string, string>;
  logo?: string;
  panel_logo?: string[];
  background?: string;
  accent?: string;
  games?: string[];
  pack?: string;
  questions?: number;
  languages?: string[];
  touch?: boolean;
};

export type ControlName = "end" | "next" | "open" | "pause" | "points" | "resume" | "right" | "start" | "undo" | "wrong";

export type PlayerShape = "diamond" | "drop" | "flower" | "moon" | "ring" | "square" | "star" | "triangle";

export type PlayerKind = "bot" | "keys" | "phone";

export type SoundPlace = "an unlocked page" | "another page" | "here" | "no page";

export type SoundSource = "nowhere" | "page" | "piezo" | "speaker";

export type Silencer = "quiet hours" | "volume";

export type PupilStanding = "away" | "called" | "finished" | "stuck" | "waiting" | "working";

export type OverlayMark = "buzzed" | "right" | "won" | "wrong";

export type GameStage = "done" | "lobby" | "paused" | "playing";

/** Someone at the table, or a bot. */
export type Player = {
  seat: number;
  name: string;
  colour: string;
  shape: "diamond" | "drop" | "flower" | "moon" | "ring" | "square" | "star" | "triangle";
  kind: "bot" | "keys" | "phone";
  playing: boolean;
  away: boolean;
  lamp: boolean;
  bound_us: number | null;
  team: number;
  is_a_pad: boolean;
};

/** The name that a player gave, which only the host is told while it is `hidden`. */
export type GivenName = {
  seat: number;
  name: string;
  hidden: boolean;
};

/** Suggests a `Give`, since the phone at `to` joined under the name of an away player. */
export type Namesake = {
  seat: number;
  to: number;
};

/** How a seat has done since the box started. */
export type Score = {
  seat: number;
  won: number;
  played: number;
};

/** The box's own network, which a guest joins first. */
export type Wifi = {
  name: string;
  password: string;
};

/** How a guest joins. Only unlocked pages are told. */
export type Invitation = {
  url: string;
  code: string;
  wifi: Wifi | null;
};

/** Something that the game lets the host do, or a list of such things. */
export type Extra = {
  id: string;
  label: string;
  items: Extra[];
};

/** A class that the box has a list of. */
export type SchoolClass = {
  id: number;
  name: string;
  pupils: number;
  checksum: number;
};

/** A lesson that the host may start. */
export type LessonOffer = {
  game: string;
  preset: string;
  label: string;
};

/** The lesson that was taught last, with each preset that is nearest to its options. */
export type LastLesson = {
  class_id: number | null;
  game: string;
  presets: string[];
};

/** How one pupil is doing in the lesson, with their `last` mistake. A drill tells the rest. */
export type Progress = {
  name: string;
  right: number;
  asked: number;
  last: string | null;
  seat: number | null;
  pupil?: number | null;
  badge?: number | null;
  standing?: "away" | "called" | "finished" | "stuck" | "waiting" | "working" | null;
  seconds?: number | null;
  question?: string | null;
  move_on?: number | null;
  misses_in_a_row?: number;
  last_miss?: string[];
};

/** How the class is doing as a whole. A long line is not listed in full. */
export type Drill = {
  stars: number;
  goal: number;
  waiting: number;
  finished: number;
  closed: number[];
};

/** All that a phone shows. */
export type SeatPage = {
  type: "seat";
  lang: string;
  screen: Screen;
  game: string | null;
  me: Player;
  players: Player[];
  may_pause: boolean;
  may_leave: boolean;
  rules: Rule[];
  name_is_hidden: boolean;
  audio: Audio;
  buzzer: string;
  may_claim: string | null;
  lesson: "on" | "over" | null;
  brand: Brand | null;
  has_secrets: boolean;
};

/** All that the TV shows. */
export type TablePage = {
  type: "table";
  lang: string;
  screen: Screen;
  game: string | null;
  players: Player[];
  tally: Score[];
  holders: Record<string, number[]>;
  join: Invitation | null;
  chooser: number | null;
  borrower: number | null;
  audio: Audio;
  has_a_speaker: boolean;
  silenced_by: "quiet hours" | "volume" | null;
  brand: Brand | null;
  touch: boolean;
};

/** A game that a kiosk could offer. */
export type KioskGame = {
  id: string;
  title: string;
  has_secrets: boolean;
};

/** What the owner has chosen for a kiosk, and what there is to choose from. */
export type KioskDesk = {
  settings: KioskSettings;
  games: KioskGame[];
  fixed: boolean;
  welcome: Scene;
  brand: Brand | null;
  starter: string;
  fixed_pack: string;
};

/** A quiz pack, without its questions. */
export type ListedPack = {
  name: string;
  questions: number;
  starter: boolean;
  has_media: boolean;
  chosen: boolean;
};

/** All that the host's page shows. */
export type HostPage = {
  type: "host";
  lang: string;
  screen: Screen;
  table: Screen;
  game: string | null;
  stage: "done" | "lobby" | "paused" | "playing";
  players: Player[];
  names: GivenName[];
  initials: string[];
  kiosk: boolean;
  band_us: number;
  join: Invitation;
  address: string;
  addresses: string[];
  date: string;
  notices: string[];
  extras: Extra[];
  classes: SchoolClass[];
  lessons: LessonOffer[];
  last_lesson: LastLesson | null;
  can_teach: boolean;
  live: Progress[] | null;
  drill: Drill | null;
  quizzed: number | null;
  packs: ListedPack[];
  settings: Record<string, number>;
  sound_from: "nowhere" | "page" | "piezo" | "speaker";
  silenced_by: "quiet hours" | "volume" | null;
  box_has_a_voice: boolean;
  night: Scene | null;
  namesakes: Namesake[];
  owner: KioskDesk | null;
};

/** A player or a team on the overlay's scoreboard. */
export type OverlayRow = {
  id: string;
  name: string;
  colour: string;
  shape: "diamond" | "drop" | "flower" | "moon" | "ring" | "square" | "star" | "triangle";
  score: number | null;
  mark: "buzzed" | "right" | "won" | "wrong" | null;
};

/** The scoreboard for a stream. Between games it has no title. */
export type OverlayPage = {
  type: "overlay";
  lang: string;
  title: string | null;
  unit: string;
  rows: OverlayRow[];
  more: number;
};

/** The virtual box's outputs. The mappings are by a seat's number, or by "table". */
export type BoxPage = {
  type: "box";
  lang: string;
  panels: Record<string, string>;
  lamps: Record<string, boolean>;
  hertz: number;
  seats: Record<string, number>;
  players: Player[];
};

/** Gives a phone the token that will get its seat back. */
export type Welcome = {
  type: "welcome";
  token: string;
};

/** Tells a phone why its socket is about to close. */
export type Refused = {
  type: "refused";
  why: "code" | "full" | "moved" | "removed" | "replaced" | "token" | "wait";
  wait_s?: number;
};

/** Asks a phone for a `Pong`, from which the box learns its clock. */
export type Ping = {
  type: "ping";
  n: number;
};

/** Tells a TV which page makes the table's sound. Until it is told, no page does. */
export type SoundIsAt = {
  type: "sound";
  place: "an unlocked page" | "another page" | "here" | "no page";
};

export type ToPage = SeatPage | TablePage | HostPage | OverlayPage | BoxPage | Welcome | Refused | Ping | SoundIsAt;

/** How often a game was begun in one hour. With no `day`, the box's clock was not set. */
export type Plays = {
  day: string | null;
  hour: number | null;
  game: string;
  started: number;
  finished: number;
};

/** How many answers visitors have given to a question, and how many were right. */
export type QuestionFigures = {
  pack: string;
  question: string;
  answer: string;
  answers: number;
  right: number;
};
