// Reviews each file that it is given with the page's module, and prints what `tetris review --json`
// would, as one line for each file.

import { readFileSync } from "node:fs";
import { Review } from "../../static/js/model/generated/review.js";
import "./expert.js";

for (const path of process.argv.slice(2)) {
  const review = Review.open(readFileSync(path, "utf8"), 0);
  const pieces = [];
  for (let judged = review.next(); judged; judged = review.next()) {
    pieces.push(JSON.parse(judged)[0]);
  }
  console.log(JSON.stringify({ pieces, ...JSON.parse(review.summary()) }));
}
