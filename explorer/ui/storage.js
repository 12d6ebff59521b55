// Saves the visitor's work in IndexedDB, and keeps the URL up to date. The protocol is in workspace/storage.py.
const DATABASE_NAME = "decision-tree-explorer";
const DATABASE_VERSION = 2;
const STORE_NAMES = ["entries", "files", "views", "deletions"];
const TAB_STATE_KEY = "decision-tree-explorer view";
const STREAMLIT_PARAMETERS = ["embed", "embed_options"];
const RESEND_DELAY = 15_000; // Milliseconds.
const BATCH_LENGTH = 16_000_000; // Characters. By default, Streamlit accepts 25 MB from a component.

const toPromise = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function runTransaction(mode, callback) {
  const request = indexedDB.open(DATABASE_NAME, DATABASE_VERSION);
  request.onupgradeneeded = () => {
    for (const name of STORE_NAMES.filter((name) => !request.result.objectStoreNames.contains(name))) {
      request.result.createObjectStore(name, { autoIncrement: name === "deletions" });
    }
  };
  const database = await toPromise(request);
  try {
    const transaction = database.transaction(STORE_NAMES, mode);
    const completion = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const stores = Object.fromEntries(STORE_NAMES.map((name) => [name, transaction.objectStore(name)]));
    const [result] = await Promise.all([callback(stores), completion]);
    return result;
  } finally {
    database.close();
  }
}

async function readStore(store) {
  const [keys, values] = await Promise.all([toPromise(store.getAllKeys()), toPromise(store.getAll())]);
  return keys.map((key, index) => [key, values[index]]);
}

async function readDeletionLog(store) {
  return (await readStore(store)).map(([id, record]) => ({ id, ...record }));
}

// Returns the names of the files that the remaining entries need and the store lacks.
async function deleteUnusedFiles({ entries, files }) {
  const usedNames = new Set((await toPromise(entries.getAll())).flatMap((entry) => entry.files));
  for (const name of await toPromise(files.getAllKeys())) {
    if (!usedNames.delete(name)) files.delete(name);
  }
  return usedNames;
}

// An entry's name is its table's key, a space and its version id. A null field of `deletion` matches any.
function matchesDeletion(entryName, deletion) {
  const [, key, versionId] = entryName.match(/^(.*) (\S*)$/s) ?? [];
  return [null, key].includes(deletion.key) && [null, versionId].includes(deletion.version_id);
}

function splitIntoBatches(textsByName) {
  const batches = [[]];
  let freeLength = BATCH_LENGTH;
  for (const [name, text] of textsByName) {
    for (let start = 0; start < text.length; ) {
      if (freeLength === 0) {
        batches.push([]);
        freeLength = BATCH_LENGTH;
      }
      const chunk = text.slice(start, start + freeLength);
      batches.at(-1).push([name, chunk]);
      start += chunk.length;
      freeLength -= chunk.length;
    }
  }
  return batches.map((chunks, index) => ({ index, chunks, is_last: index === batches.length - 1 }));
}

class WorkStorage {
  initialUrl = new URL(location.href);
  ownedEntries = new Map(); // The entries that this tab may replace, each with the record that it last wrote.
  pendingFiles = {}; // Received from the server, and not yet written.
  loggedDeletionCount = 0; // Of the deletions made in this tab.
  tabState = {};
  error = null;
  otherTabs = new BroadcastChannel(DATABASE_NAME);

  constructor() {
    // A suspended tab misses broadcasts, so it also reads the deletion log when it is shown again.
    this.otherTabs.onmessage = () => this.scheduleWrite();
    document.addEventListener("visibilitychange", () => document.hidden || this.scheduleWrite());
    addEventListener("beforeunload", (event) => this.wouldLoseWork() && event.preventDefault());
    addEventListener("popstate", () => this.isReady && this.sendMessage({ history_query: location.search.slice(1) }));
    // After a long disconnection the server has dropped the session, and only a message shows that.
    const handleConnectionState = ([{ target }]) => target.dataset.testConnectionState === "CONNECTED" && this.sendMessage({});
    new MutationObserver(handleConnectionState).observe(document.body, {
      subtree: true,
      attributeFilter: ["data-test-connection-state"],
    });
  }

  get isBusy() {
    return !this.isReady || Boolean(this.writing);
  }

  wouldLoseWork() {
    const update = this.update;
    return !this.isReloading && update?.hasUniqueWork && (this.writing || this.error || update.hasUnsavedFiles);
  }

  sendMessage(message) {
    this.send({ ...message, error: this.error, time: Date.now() });
  }

  handleChannelData(data, send) {
    this.send = send;
    this.channelRun = data.run;
    if (!this.visit) {
      this.visit = data.visit;
      this.sendSnapshot(data.isWaiting);
    } else if (data.visit !== this.visit) {
      this.reloadPage();
    } else if (this.batches && !data.isRestored) {
      const isAcknowledged = data.batchCount > this.sentBatch.index;
      const isLost = data.run > this.sentBatch.run + 1; // With a connection.
      if (isAcknowledged || isLost) this.sendBatch(Math.min(data.batchCount, this.batches.length - 1));
    }
  }

  handleUpdate(update) {
    if (this.visit && update.visit !== this.visit) return;
    this.update = update;
    for (const { name, content } of update.files) this.pendingFiles[name] = content;
    if (this.batches && update.isRestored) {
      for (const name of update.restoredEntries) this.ownedEntries.set(name, null);
      [this.batches, this.isReady] = [null, true];
    }
    this.saveUpdate();
  }

  async sendSnapshot(isServerWaiting) {
    const snapshot = { fragment: this.initialUrl.hash.slice(1) };
    let files = [];
    try {
      await runTransaction("readonly", async (stores) => {
        const entries = (await readStore(stores.entries)).sort(([, first], [, second]) => first.time - second.time);
        snapshot.entries = Object.fromEntries(entries.map(([name, entry]) => [name, entry.record]));
        snapshot.views = Object.fromEntries(await readStore(stores.views));
        snapshot.deletions = await readDeletionLog(stores.deletions);
        files = await readStore(stores.files);
      });
      snapshot.tab = this.tabState = JSON.parse(sessionStorage.getItem(TAB_STATE_KEY)) ?? {};
      snapshot.navigation = this.getNavigationType();
    } catch {
      this.error = "blocked";
    }
    const { entries = {}, views = {}, deletions = [] } = snapshot;
    if (isServerWaiting || this.tabState.record || views.last || deletions.length || Object.keys(entries).length) {
      this.batches = splitIntoBatches([["", JSON.stringify(snapshot)], ...files]);
      this.sendBatch(0);
    } else {
      this.isReady = true;
      if (this.error) this.sendMessage({});
      this.saveUpdate();
    }
  }

  getNavigationType() {
    if (!this.tabState.record) return "link";
    if (this.tabState.search === this.initialUrl.search) return "reload";
    return performance.getEntriesByType("navigation")[0]?.type === "back_forward" ? "history" : "link";
  }

  sendBatch(index) {
    this.sentBatch = { index, run: this.channelRun };
    this.sendMessage({ batch: this.batches[index] });
    // A lost message may be followed by no run that would reveal it. The server ignores a duplicate.
    clearTimeout(this.resendTimer);
    this.resendTimer = setTimeout(() => this.batches && this.sendMessage({ batch: this.batches[index] }), RESEND_DELAY);
  }

  saveUpdate() {
    if (!this.isReady || !this.update || this.isReloading) return;
    const streamlitParameters = [...new URLSearchParams(location.search)].filter(([name]) => STREAMLIT_PARAMETERS.includes(name));
    const search = `?${[this.update.query, new URLSearchParams(streamlitParameters).toString()].filter(Boolean).join("&")}`;
    // Replaced rather than pushed, so that steps do not fill the Back button. Safari limits the rate.
    this.ignoreErrors(() => location.search + location.hash === search || history.replaceState(history.state, "", search));
    this.saveTabState({ search: location.search });
    this.scheduleWrite();
  }

  saveTabState(changes) {
    Object.assign(this.tabState, changes);
    this.ignoreErrors(() => sessionStorage.setItem(TAB_STATE_KEY, JSON.stringify(this.tabState)));
  }

  ignoreErrors(callback) {
    try {
      callback();
    } catch {
      // The URL and the tab's state are conveniences. The entries hold the work.
    }
  }

  scheduleWrite() {
    if (!this.isReady || !this.update || this.isReloading || this.error === "blocked") return;
    this.isStale = true;
    this.writing ??= this.writeUntilCurrent().finally(() => {
      this.writing = null;
    });
  }

  async writeUntilCurrent() {
    while (this.isStale) {
      this.isStale = false;
      const [update, previousError] = [this.update, this.error];
      const files = this.pendingFiles;
      this.pendingFiles = {};
      let [deletions, missingFiles] = [[], []];
      try {
        await this.logDeletions(update);
        ({ deletions, missingFiles } = await this.writeUpdate(update, files));
        if (!deletions.length && !missingFiles.length) this.error = null;
      } catch (error) {
        this.error = error?.name === "QuotaExceededError" ? "full" : "blocked";
        await this.writeUpdate(update, {}).catch(() => {}); // The entries alone may still fit.
      }
      // A full store is tried again only once a table has been deleted.
      const mayFit = this.error !== "full" || update.fileNames.length < this.previousFileCount;
      this.previousFileCount = update.fileNames.length;
      missingFiles = mayFit ? missingFiles.filter((name) => !(name in this.pendingFiles)) : [];
      if (deletions.length || missingFiles.length || this.error !== previousError) {
        this.sendMessage({ deletions, missing_files: missingFiles });
      }
    }
  }

  async logDeletions(update) {
    const newDeletions = update.deletions.slice(this.loggedDeletionCount);
    if (!newDeletions.length) return;
    await runTransaction("readwrite", async (stores) => {
      const entryNames = await toPromise(stores.entries.getAllKeys());
      for (const deletion of newDeletions) {
        if (deletion.key === null) for (const store of Object.values(stores)) store.clear();
        for (const name of entryNames.filter((name) => matchesDeletion(name, deletion))) stores.entries.delete(name);
        stores.deletions.add({ visit: this.visit, deletion });
      }
      stores.views.delete("last");
      await deleteUnusedFiles(stores);
    });
    this.loggedDeletionCount += newDeletions.length;
    // The versions that remain are all written again, since a deleted one may have been their only stored successor.
    for (const { key } of newDeletions) this.releaseEntries({ key, version_id: null });
    this.otherTabs.postMessage("deleted");
  }

  // An entry of the same name that appears later is new work, which this tab neither owns nor has written.
  releaseEntries(deletion) {
    for (const name of this.ownedEntries.keys()) if (matchesDeletion(name, deletion)) this.ownedEntries.delete(name);
  }

  // Writes nothing if another tab has logged deletions that `update` does not reflect, and returns those.
  async writeUpdate(update, newFiles) {
    const result = await runTransaction("readwrite", async (stores) => {
      const log = await readDeletionLog(stores.deletions);
      const deletions = log.filter(({ id, visit }) => id > update.deletionId && visit !== this.visit);
      if (deletions.length) return { deletions, missingFiles: [] };
      await this.writeEntries(stores.entries, update);
      stores.views.put(update.view, "last");
      // A part is written only when this tab changes it, so that an idle tab does not undo another's progress.
      for (const [name, record] of Object.entries(update.parts)) {
        if (this.writtenParts && record !== this.writtenParts[name]) stores.views.put(record, name);
      }
      const absentNames = await deleteUnusedFiles(stores);
      const neededNames = update.fileNames.filter((name) => absentNames.has(name));
      for (const name of neededNames.filter((name) => name in newFiles)) stores.files.put(newFiles[name], name);
      return { deletions, missingFiles: neededNames.filter((name) => !(name in newFiles)), deletionId: log.at(-1)?.id ?? 0 };
    });
    for (const { deletion } of result.deletions) this.releaseEntries(deletion);
    if (!result.deletions.length) {
      this.ownedEntries = new Map(Object.entries(update.entries).map(([name, entry]) => [name, entry.record]));
      this.writtenParts = update.parts;
      this.saveTabState({ record: update.view, primary_entries: update.primaryEntries, deletion_id: result.deletionId });
    }
    return result;
  }

  async writeEntries(store, update) {
    const storedEntries = new Map(await readStore(store));
    for (const name of this.ownedEntries.keys()) if (!(name in update.entries)) store.delete(name);
    for (const [index, [name, entry]] of Object.entries(update.entries).entries()) {
      // An entry that another tab has replaced is not written again for a change of view, such as a step.
      const isChanged = storedEntries.has(name) && this.ownedEntries.get(name) !== entry.record;
      if (isChanged || !this.ownedEntries.has(name)) {
        store.put({ ...entry, time: storedEntries.get(name)?.time ?? Date.now() + index }, name);
      }
    }
  }

  async reloadPage() {
    this.isReloading = true;
    await this.writing;
    location.reload();
  }
}

export default function ({ data, setTriggerValue }) {
  window.workStorage ??= new WorkStorage();
  if ("entries" in data) window.workStorage.handleUpdate(data);
  else window.workStorage.handleChannelData(data, (message) => setTriggerValue("message", message));
}
