import { select } from 'd3-selection';
import { zoom, zoomIdentity, zoomTransform, type ZoomTransform } from 'd3-zoom';
import { useCallback, useLayoutEffect, useMemo, useRef, type RefObject } from 'react';
import { NODE_HEIGHT, NODE_WIDTH, type Layout, type Point } from './shape';

/** Below this scale the labels are hard to read. */
const READABLE_SCALE = 0.85;
/** Seeing both sides of a plan is worth smaller labels, down to this scale. */
const SQUEEZED_SCALE = 0.7;

interface PanZoom {
  viewport: RefObject<HTMLDivElement | null>;
  canvas: RefObject<HTMLDivElement | null>;
  zoomBy(factor: number): void;
  fit(layout: Layout): void;
  /** Shows as much as can be read, around this node. */
  frame(layout: Layout, node: Point): void;
  /** Shrinks a plan that is a little too wide, unless the user has zoomed in. */
  squeeze(layout: Layout): void;
  /** Moves only if the node is out of view or too small to read. */
  reveal(node: Point): void;
  /** Keeps a node that a new layout moved at the same place on the screen. */
  follow(before: Point, after: Point): void;
}

/** Where to centre a view of `size` on `at`, without looking past the ends of the `whole`. */
function centreWithin(at: number, size: number, whole: number): number {
  return size >= whole ? whole / 2 : Math.min(Math.max(at, size / 2), whole - size / 2);
}

/** A plain wheel or one finger keeps scrolling the page. */
function movesGraph(event: MouseEvent | TouchEvent): boolean {
  if ('touches' in event) return event.touches.length > 1;
  return event.type === 'wheel' ? event.ctrlKey || event.metaKey : event.button === 0;
}

/** Transforms the canvas directly, so that dragging draws no component again. */
export function usePanZoom(): PanZoom {
  const viewport = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLDivElement>(null);
  const behaviour = useMemo(
    () =>
      zoom<HTMLDivElement, unknown>()
        .scaleExtent([0.01, 2])
        .clickDistance(4)
        .wheelDelta((event: WheelEvent) => Math.min(Math.max(-event.deltaY * 0.02, -0.4), 0.4))
        .filter(movesGraph),
    [],
  );
  const knownWidth = useRef(0);
  /** What was in the middle stays there when the detail pane takes part of the width. */
  const keepCentre = useCallback(() => {
    const element = viewport.current;
    if (!element) return;
    const shift = knownWidth.current && (element.clientWidth - knownWidth.current) / 2;
    knownWidth.current = element.clientWidth;
    if (shift) behaviour.translateBy(select(element), shift / zoomTransform(element).k, 0);
  }, [behaviour]);
  useLayoutEffect(() => {
    behaviour.on('zoom', ({ transform: { x, y, k } }) =>
      canvas.current?.style.setProperty('transform', `translate(${x}px, ${y}px) scale(${k})`),
    );
    if (!viewport.current) return undefined;
    select(viewport.current).call(behaviour).on('dblclick.zoom', null);
    const observer = new ResizeObserver(keepCentre);
    observer.observe(viewport.current);
    return () => observer.disconnect();
  }, [behaviour, keepCentre]);

  return useMemo((): PanZoom => {
    const size = (): [number, number] => [
      viewport.current?.clientWidth ?? 0,
      viewport.current?.clientHeight ?? 0,
    ];
    const current = (): ZoomTransform => (viewport.current ? zoomTransform(viewport.current) : zoomIdentity);
    const centre = ({ x, y }: Point, scale: number): void => {
      keepCentre();
      const [width, height] = size();
      const transform = zoomIdentity
        .translate(width / 2, height / 2)
        .scale(scale)
        .translate(-x, -y);
      if (viewport.current) behaviour.transform(select(viewport.current), transform);
    };
    const fittingScale = ({ width, height }: Layout): number =>
      Math.min(size()[0] / width, size()[1] / height, 1);
    const squeezed = (scale: number, { width }: Layout): number => {
      const across = size()[0] / width;
      return across >= SQUEEZED_SCALE ? Math.min(scale, across) : scale;
    };
    return {
      viewport,
      canvas,
      zoomBy(factor) {
        if (viewport.current) behaviour.scaleBy(select(viewport.current), factor);
      },
      fit: (layout) => centre({ x: layout.width / 2, y: layout.height / 2 }, fittingScale(layout)),
      frame(layout, { x, y }) {
        const scale = squeezed(Math.max(fittingScale(layout), READABLE_SCALE), layout);
        const [width, height] = size();
        centre(
          {
            x: centreWithin(x, width / scale, layout.width),
            y: centreWithin(y, height / scale, layout.height),
          },
          scale,
        );
      },
      squeeze(layout) {
        const { k } = current();
        const scale = squeezed(k, layout);
        if (k <= 1 && scale < k) centre({ x: layout.width / 2, y: current().invertY(size()[1] / 2) }, scale);
      },
      reveal(node) {
        keepCentre();
        const { k } = current();
        const [x, y] = current().apply([node.x, node.y]);
        const [width, height] = size();
        const inView =
          Math.abs(x - width / 2) <= (width - NODE_WIDTH * k) / 2 &&
          Math.abs(y - height / 2) <= (height - NODE_HEIGHT * k) / 2;
        if (!inView || k < READABLE_SCALE / 2) centre(node, Math.max(k, READABLE_SCALE));
      },
      follow(before, after) {
        if (viewport.current)
          behaviour.translateBy(select(viewport.current), before.x - after.x, before.y - after.y);
      },
    };
  }, [behaviour, keepCentre]);
}
