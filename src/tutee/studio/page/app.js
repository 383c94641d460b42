// Each module wires up its own part of the page, and they meet in state.js.

import "./files.js";
import "./greeting.js";
import "./library.js";
import "./microphone.js";
import "./review.js";
import "./settings.js";
import "./sounds.js";
import "./tabletop.js";
import "./talk.js";
import "./teaching.js";
import { connect } from "./link.js";

connect();
