// Headless Chromium, driven over its debugging pipe.
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {pathToFileURL} from 'node:url';

export class Browser {
  errors = [];
  #waiting = new Map();
  #lastId = 0;
  #process;
  #session;

  static async start(program, profile) {
    const browser = new Browser(program, profile);
    const {targetId} = await browser.send('Target.createTarget', {url: 'about:blank'});
    browser.#session = (await browser.send('Target.attachToTarget', {targetId, flatten: true})).sessionId;
    await browser.send('Runtime.enable');
    await browser.send('Emulation.setDeviceMetricsOverride', {width: 1600, height: 900, deviceScaleFactor: 1, mobile: false});
    return browser;
  }

  // Containers have no room for the sandbox, and the only page is our own.
  constructor(program, profile) {
    const options = ['--headless', '--remote-debugging-pipe', '--no-sandbox', '--disable-gpu', '--disable-dev-shm-usage',
                     '--disable-background-networking', '--host-resolver-rules=MAP * ~NOTFOUND', `--user-data-dir=${profile}`];
    this.#process = spawn(program, options, {stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe']});
    this.#process.on('exit', () => this.#waiting.forEach(({reject}) => reject(new Error('the browser has ended'))));
    let unread = '';
    this.#process.stdio[4].setEncoding('utf8').on('data', text => {
      const messages = (unread + text).split('\0');
      unread = messages.pop();
      for (const message of messages) this.#receive(JSON.parse(message));
    });
  }

  #receive({id, result, error, method, params}) {
    if (method === 'Runtime.exceptionThrown') this.errors.push(params.exceptionDetails.exception.description);
    if (error) this.#waiting.get(id).reject(new Error(error.message));
    else this.#waiting.get(id)?.resolve(result);
    this.#waiting.delete(id);
  }

  send(method, params = {}) {
    const id = ++this.#lastId;
    this.#process.stdio[3].write(JSON.stringify({id, method, params, sessionId: this.#session}) + '\0');
    return new Promise((resolve, reject) => this.#waiting.set(id, {resolve, reject}));
  }

  // Calls a function in the page.
  async run(code, ...values) {
    const expression = `(${code})(...${JSON.stringify(values)})`;
    const {result, exceptionDetails} = await this.send('Runtime.evaluate', {expression, awaitPromise: true, returnByValue: true});
    if (exceptionDetails) throw new Error(exceptionDetails.exception.description);
    return result.value;
  }

  async settle() {
    while (!this.errors.length && !(await this.run(() => document.body?.ariaBusy === 'false')))
      await new Promise(resolve => setTimeout(resolve, 10));
    if (this.errors.length) throw new Error(this.errors.splice(0).join('\n'));
  }

  async open(path) {
    await this.send('Page.navigate', {url: pathToFileURL(path).href});
    await this.settle();
  }

  async clickAt([x, y]) {
    for (const type of ['mousePressed', 'mouseReleased'])
      await this.send('Input.dispatchMouseEvent', {type, x, y, button: 'left', clickCount: 1});
    await this.settle();
  }

  // The first element that matches and has the text.
  async click(selector, text) {
    await this.clickAt(await this.run((selector, text) => {
      const box = [...document.querySelectorAll(selector)].find(node => node.textContent.includes(text)).getBoundingClientRect();
      return [box.x + box.width / 2, box.y + box.height / 2];
    }, selector, text));
  }

  async clickPixel(x, y) {
    await this.clickAt(await this.run((x, y) => {
      const picture = document.getElementById('picture'), box = picture.getBoundingClientRect();
      return [box.x + ((x + 0.5) * box.width) / picture.width, box.y + ((y + 0.5) * box.height) / picture.height];
    }, x, y));
  }

  texts(selector) {
    return this.run(selector => [...document.querySelectorAll(selector)].map(node => node.textContent), selector);
  }

  async close() {
    this.#session = undefined;
    await Promise.all([once(this.#process, 'close'), this.send('Browser.close').catch(() => {})]);
  }
}
