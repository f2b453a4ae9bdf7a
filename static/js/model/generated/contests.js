// Written by "make wasm" from src/contest/table.rs.

/** @type {import("../mode.js").Contest[]} */
export const CONTESTS = [{"name":"classic","title":"Classic","setup":"","figure":"score","best":"most","needsFinish":false,"allowsPause":true},{"name":"marathon","title":"Marathon","setup":"rules=srs","figure":"score","best":"most","needsFinish":false,"allowsPause":true},{"name":"sprint-40","title":"40-line Sprint","setup":"rules=srs&goal=40","figure":"time","best":"least","needsFinish":true,"allowsPause":false}];
