import { Graph, layout } from '@dagrejs/dagre';
import { NODE_HEIGHT, NODE_WIDTH, RANK_HEIGHT, type GraphShape, type Layout } from './shape';

/** Rows flow upwards, from the scans to the result. */
export function layOut({ ids, edges }: GraphShape): Layout {
  const graph = new Graph();
  graph.setGraph({
    rankdir: 'TB',
    ranksep: RANK_HEIGHT - NODE_HEIGHT,
    nodesep: 20,
    marginx: 16,
    marginy: 16,
  });
  // Ids come from a file or a service, and the library keeps nodes in a plain object.
  const names = new Map(ids.map((id, index) => [id, `n${index}`]));
  const nameOf = (id: string): string => names.get(id) ?? '';
  for (const id of ids) graph.setNode(nameOf(id), { width: NODE_WIDTH, height: NODE_HEIGHT });
  for (const [input, consumer] of edges) graph.setEdge(nameOf(consumer), nameOf(input), {});
  layout(graph);
  const { width = 0, height = 0 } = graph.graph();
  return {
    width,
    height,
    nodes: ids.map((id) => {
      const { x = 0, y = 0 } = graph.node(nameOf(id));
      return { id, x, y };
    }),
    edges: edges.map(([input, consumer]) => ({
      input,
      consumer,
      bends: graph.edge(nameOf(consumer), nameOf(input)).points?.slice(1, -1) ?? [],
    })),
  };
}
