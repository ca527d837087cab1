import { boot } from './app/boot';

// The page's data is asked for while React and the screens are still on their way.
// With a top-level await here, the bundler puts one more file in front of each script that loads later.
const booting = boot();
void import('./app/render').then(({ render }) => render(booting));
