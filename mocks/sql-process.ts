/* The program in which DuckDB runs, so that the server can end it at any moment. The server starts it. */

import { buildDatabase } from './engine/process/build';
import { runStatement } from './engine/process/execute';
import { serveTasks } from './engine/process/serve-tasks';
import { copyFile, copyFiles } from './own-tables/copy-file';

const TASKS = { runStatement, buildDatabase, copyFile, copyFiles };

export type Tasks = typeof TASKS;

serveTasks(TASKS);
