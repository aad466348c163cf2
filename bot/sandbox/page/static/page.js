// Starts the page, and keeps it in step with the sandbox.

import { byId, sync } from "./dom.js";
import { follow } from "./link.js";
import { drawMail } from "./mail.js";
import { changePerson, drawSlack } from "./slack.js";

// Each tab of the browser is one person, and stays so through a reload.
byId("me").onchange = ({ target }) => {
  sessionStorage.me = target.value;
  changePerson();
};

follow((state) => {
  sync(byId("me"), state.people, (user) => new Option(state.names[user], user, false, user === state.me));
  drawSlack(state);
  drawMail(state);
});
