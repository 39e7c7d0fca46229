/** Downloads, the matching command, and a link. */

import { useSignal } from "@preact/signals";
import { Check, Copy, Download } from "lucide-preact";
import { useEffect, useMemo } from "preact/hooks";
import type { OutputFile } from "wfc-kit";
import { Dialog } from "../controls";
import { errands, report } from "../engine/client";
import type { Corner } from "../engine/exporting";
import { scene } from "../engine/follow";
import { middleCell } from "../stage/world";
import { linkTo } from "../state/link";
import { notice, setup } from "../state/store";

/** In the world, a part of the map's size around the middle of the stage. */
function cornerInView(): Corner {
  if (scene.value?.view !== "world") return null;
  const [[x, y], { size, strip }] = [middleCell(scene.value), setup.value];
  return [x - (size[0] >> 1), strip ? 0 : y - (size[1] >> 1)];
}

function save({ name, bytes }: OutputFile) {
  notice.value = "";
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // Some browsers read it only once the download has been allowed.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function Export() {
  const [work, corner] = [setup.value, useMemo(cornerInView, [])];
  const [formats, command] = [useSignal<string[]>([]), useSignal("")];
  useEffect(() => {
    const ask = errands.run(async (worker) => {
      formats.value = await worker.formats();
      command.value = await worker.command(work, corner);
    });
    ask.catch(report);
  }, [work]);
  const download = (format: string) =>
    errands.run((worker) => worker.export(work, corner, format)).then(save, report);
  return (
    <Dialog title="Export">
      <h3>
        {corner
          ? `${work.size[0]} × ${work.size[1]} cells of the world, from ${corner.join(", ")}`
          : "The map"}
      </h3>
      <div class="row wraps">
        {formats.value.map((format) => (
          <button key={format} type="button" onClick={() => download(format)}>
            <Download size={16} />.{format}
          </button>
        ))}
        {errands.calls.value > 0 && (
          <button type="button" class="late" onClick={() => errands.cancel()}>
            Stop
          </button>
        )}
      </div>
      <h3>The same from a terminal</h3>
      <p>Unpack the rules and their art, and run this beside them.</p>
      <div class="row">
        <button
          type="button"
          onClick={() => errands.run((worker) => worker.sources(work)).then(save, report)}
        >
          <Download size={16} />
          Rules and art
        </button>
      </div>
      <Copyable label="command" text={command.value} />
      <h3>Share</h3>
      {work.own ? (
        <p>
          A link cannot carry your own files. Send the rules and art instead: the zip can be dropped
          on this page.
        </p>
      ) : (
        <Copyable label="link" text={linkTo(work)} />
      )}
    </Dialog>
  );
}

function Copyable({ label, text }: { label: string; text: string }) {
  const isCopied = useSignal(false);
  const copy = async () => {
    await navigator.clipboard.writeText(text);
    isCopied.value = true;
  };
  return (
    <div class={`copyable ${label}`}>
      <code>{text}</code>
      <button type="button" disabled={!text} onClick={() => copy().catch(report)}>
        {isCopied.value ? <Check size={16} /> : <Copy size={16} />}Copy {label}
      </button>
    </div>
  );
}
