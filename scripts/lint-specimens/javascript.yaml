# Wrong on purpose, and never run: each ESLint and tsc rule in the catalogue must report something here.
tsconfig.json: '{"compilerOptions": {"strict": true, "jsx": "preserve", "target": "esnext", "moduleResolution": "bundler"}}'
package.json: '{"devDependencies": {"vitest": "*"}}'
untyped.jsx: &untyped |
  import { useEffect, useRef, useState, createContext } from "react";
  import { neverUsed } from "../other";
  import cors from "cors";
  import crypto from "node:crypto";
  import express from "express";
  import https from "node:https";
  import mysql from "mysql";
  import session from "express-session";
  import { describe, expect, it } from "vitest";

  // TODO: finish
  // if (ready) { start(1, 2); }
  const password = "kT9#vLq2!xWz";
  const secret = "aB3cD5eF7gH9iJ1kL2mN4oP6qR8sT0uVwXyZbAdCfEhG";
  const snake_case = { a: 1, a: 2, text: "${name}", url: "http://shop.acme.io/" };

  express().use(cors()).use(session({ cookie: { secure: false, httpOnly: false } }));
  const app = express();
  app.use(cors());
  https.request({ rejectUnauthorized: false });
  crypto.createHash("md5");
  window.postMessage("hello", "*");

  /** @param other Not a parameter. */
  export function unsafe(text, node) {
    eval(text);
    setTimeout("start()", 42);
    new Function(text);
    node.innerHTML = text;
    node.insertAdjacentHTML("beforeend", text);
    const connection = mysql.createConnection({});
    connection.query("SELECT * FROM users WHERE id = " + text);
    console.log(Math.random(), /(a+)+$/.test(text), /\s*x/.test(text), missing);
    debugger;
    return ["the same long text", "the same long text", "the same long text"];
  }

  export function errors(run) {
    try { run(); } catch (error) {}
    try { run(); } catch (error) { throw error; }
    try { run(); } catch (error) { throw new Error("failed"); }
    throw "failed";
    run();
  }

  export function conditions(a, b) {
    let app = 1;
    app = 2;
    if (true) { if (a = b) { if (!a in b) { if (a == NaN) { if ({} === a) { b(app); } } } } }
    switch (a) {
      case 1: b();
      case 1: b();
    }
    b(a && b && a && b && a && b && a && b && a && b && a && b && a && b);
    if (a) { return b ? true : false; } else { return a ? 1 : b ? 2 : 3; }
  }

  export function greet(name) { let text = "Hello " + name; return text; }

  export class Box { #unused = 1; }

  describe("box", () => {
    it.only("opens", () => { new Box(); });


    it.skip("closes", () => { expect(1).toBe(1); });
  });

  const Theme = createContext(null);

  export function Page({ id, items = [] }) {
    if (id) { useState(0); }
    useEffect(() => { console.log(id); }, []);
    function Row() { return <li />; }
    return (
      <Theme.Provider value={{ id }}>
        {items.map((item) => <Row />)}
        {items.map((item, index) => <Row key={index} />)}
        <div dangerouslySetInnerHTML={{ __html: id }} onClick={id} />
        <div role="button" onClick={id} /><div role="nonsense" /><div role="checkbox" /><li aria-required="true" />
        <img src={id} /><iframe src={id} /><button /><label>Name</label>
      </Theme.Provider>
    );
  }

  export function Clock() { return <p>{Date.now()}</p>; }
  export function Last() { const ref = useRef(0); return <p>{ref.current}</p>; }
  export function Loop() { const [n, setN] = useState(0); setN(1); return <p>{n}</p>; }
  export function Sync() { const [n, setN] = useState(0); useEffect(() => { setN(1); }, []); return <p>{n}</p>; }
copy.tsx: *untyped
shape.ts: "export interface Shape { inner?: { size: number } }"
typed.ts: |
  import { Shape } from "./shape";

  export class Holder { private size = 1; read(shape: Shape) { return shape.inner && shape.inner.size + this.size; } }
  export function size(shape?: Shape) { return shape && shape.inner; }
  export function parsed(text: string) { const data = JSON.parse(text); return data.items; }

  /** @deprecated */
  async function old() {}

  // @ts-ignore
  export function typed(count: number | undefined, mode: "a" | "b", loose: any, wide: unknown, list: string[]) {
    old();
    if (old()) list.pop();
    switch (mode) { case "a": break; }
    if (count) list.pop();
    return [count || 10, count!, wide as string, loose, list?.length];
  }
