export const NODE_WIDTH = 224;
export const NODE_HEIGHT = 46;
/** From the top of one row of nodes to the top of the next. */
export const RANK_HEIGHT = 80;

export interface Point {
  x: number;
  y: number;
}

/** All that a layout depends on, so that new progress figures do not cause a new one. */
export interface GraphShape {
  ids: string[];
  edges: [input: string, consumer: string][];
}

/** The centre of a node. */
export interface PlacedNode extends Point {
  id: string;
}

export interface Layout {
  width: number;
  height: number;
  nodes: PlacedNode[];
  /** `bends` run from the consumer down to its input. */
  edges: { input: string; consumer: string; bends: Point[] }[];
}
