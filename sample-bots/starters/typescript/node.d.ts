// Lets an editor accept Node's modules with nothing installed. For their real types, run
// `npm install --save-dev @types/node`, and in tsconfig.json write "types": ["node"].
declare module "node:*";
