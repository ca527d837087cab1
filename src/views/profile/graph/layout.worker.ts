import { layOut } from './layout';
import type { GraphShape } from './shape';

addEventListener('message', ({ data }: MessageEvent<GraphShape>) => postMessage(layOut(data)));
