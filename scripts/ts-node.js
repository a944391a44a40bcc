// Lets `node --import` run the project's TypeScript scripts as ES modules.
import { register } from 'node:module';

register('ts-node/esm', import.meta.url);
