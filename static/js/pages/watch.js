// The watch page: one party on a projector, or else all the running games, with a tournament's standings.

import { setColourBlind } from "../draw/palette.js";
import { readCode } from "../model/party.js";
import { Store } from "../saved/store.js";
import { guardDoubleClicks } from "../ui/clicks.js";
import { admit } from "./admit.js";
import { watchGames } from "./watch/games.js";
import { watchParty } from "./watch/projector.js";
import { watchTournament } from "./watch/tournament.js";

const store = new Store(() => localStorage);
const parameters = new URLSearchParams(location.search);
const code = parameters.get("party");

admit();
setColourBlind(store.settings.colourBlind);
guardDoubleClicks();
if (code === null) watchGames(parameters);
else watchParty(readCode(code), store);
if (code === null && parameters.has("tournament")) watchTournament();
