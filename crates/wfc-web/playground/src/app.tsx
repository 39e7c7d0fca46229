/** The page. */

import { Download, LayoutGrid, Redo2, Undo2 } from "lucide-preact";
import icon from "../icon.svg";
import { IconButton, Notice } from "./controls";
import { Editor } from "./panels/editor";
import { Export } from "./panels/export";
import { Gallery } from "./panels/gallery";
import { Inspector } from "./panels/inspector";
import { Stage, StatusBar } from "./stage/stage";
import { Toolbar } from "./stage/toolbar";
import { canRedo, canUndo, dialog, redo, undo } from "./state/store";

export function App() {
  return (
    <>
      <Header />
      <main>
        <section class="panel map" aria-label="Map">
          <Toolbar />
          <Stage />
          <StatusBar />
        </section>
        <Editor />
        <Inspector />
      </main>
      <Overlay />
    </>
  );
}

function Header() {
  return (
    <header class="top">
      <h1>
        <img src={icon} alt="" width="20" height="20" />
        WFC <span>playground</span>
      </h1>
      <button
        type="button"
        onClick={() => {
          dialog.value = "gallery";
        }}
      >
        <LayoutGrid size={16} />
        Open
      </button>
      <div class="group">
        <IconButton
          icon={Undo2}
          label="Undo"
          shortcut="Ctrl+Z"
          disabled={!canUndo.value}
          onClick={undo}
        />
        <IconButton
          icon={Redo2}
          label="Redo"
          shortcut="Ctrl+Shift+Z"
          disabled={!canRedo.value}
          onClick={redo}
        />
      </div>
      <button
        type="button"
        class="primary"
        onClick={() => {
          dialog.value = "export";
        }}
      >
        <Download size={16} />
        Export
      </button>
    </header>
  );
}

function Overlay() {
  if (dialog.value === "gallery") return <Gallery />;
  return dialog.value === "export" ? <Export /> : <Notice />;
}
