// Starts the page. state.js holds all that it knows; the editor and the views draw from that.

import { startEditor } from "./editor/editor.js";
import { startWithExample } from "./loading.js";
import { keepResultsCurrent } from "./results.js";
import { jsonOf } from "./server.js";
import { fail, update } from "./state.js";
import { keepWork, restoreWork } from "./storage.js";
import { startFeatures } from "./views/features.js";
import { startFindings } from "./views/findings.js";
import { startGraph } from "./views/graph.js";
import { startItems } from "./views/items.js";
import { startMessages } from "./views/messages.js";
import { startRdf } from "./views/rdf.js";
import { startSource } from "./views/source.js";
import { startSparql } from "./views/sparql.js";
import { startTable } from "./views/table.js";
import { startTabs } from "./views/tabs.js";

const hasWork = restoreWork();
startEditor();
startSource();
startMessages();
startTabs();
startFindings();
startFeatures();
startItems();
startTable();
startGraph();
startRdf();
startSparql();
keepResultsCurrent();
keepWork();
if (!hasWork) startWithExample();
jsonOf({ path: "/ui/capabilities" }).then(
  (capabilities) => update({ capabilities }),
  (error) => fail(error.message),
);
