/** Where work starts: the gallery, someone's own files, or earlier work. */

import { useSignal } from "@preact/signals";
import { FileUp, FolderOpen, type LucideIcon, Trash2 } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { Dialog, IconButton, Thumbnail } from "../controls";
import { errands, report } from "../engine/client";
import { gallery } from "../gallery";
import { importFiles, picked } from "../state/importing";
import { forget, restored, type Saved, savedWorks } from "../state/saving";
import { titleOf } from "../state/setup";
import { open, setup } from "../state/store";

const previews = new Map<string, Promise<ImageBitmap>>();

export function Gallery() {
  return (
    <Dialog title="Open">
      <div class="cards">
        {gallery.map((entry) => (
          <Card key={entry.name} entry={entry} />
        ))}
      </div>
      <h3>Your own files</h3>
      <p>
        Rules, a tile set, a Tiled or LDtk map, a picture or a voxel model, with its art. You can
        also drop files, a folder or a zip anywhere on the page. They never leave this browser.
      </p>
      <div class="row">
        <Picker icon={FileUp} label="Choose files" />
        <Picker icon={FolderOpen} label="Choose a folder" isFolder />
      </div>
      <Works />
    </Dialog>
  );
}

function Card({ entry }: { entry: (typeof gallery)[number] }) {
  const image = useSignal<ImageBitmap | undefined>(undefined);
  useEffect(() => {
    const preview =
      previews.get(entry.name) ?? errands.run((worker) => worker.preview(entry.open()));
    previews.set(entry.name, preview);
    preview
      .then((bitmap) => {
        image.value = bitmap;
      })
      .catch(() => previews.delete(entry.name));
  }, [entry]);
  return (
    <button type="button" class="card" onClick={() => open(entry.open())}>
      <Thumbnail image={image.value} />
      <strong>{entry.name}</strong>
      <span>{entry.about}</span>
    </button>
  );
}

function Picker({
  icon: Icon,
  label,
  isFolder,
}: {
  icon: LucideIcon;
  label: string;
  isFolder?: boolean;
}) {
  const input = useRef<HTMLInputElement>(null);
  const choose = () => {
    if (!input.current) return;
    Object.assign(input.current, { webkitdirectory: Boolean(isFolder), value: "" }).click();
  };
  return (
    <>
      <button type="button" onClick={choose}>
        <Icon size={16} />
        {label}
      </button>
      <input
        ref={input}
        type="file"
        multiple
        hidden
        onChange={(event) => importFiles(picked(event.currentTarget.files))}
      />
    </>
  );
}

function Works() {
  const works = useSignal<Saved[]>([]);
  const list = () =>
    savedWorks().then((all) => {
      works.value = all;
    }, report);
  useEffect(() => void list(), []);
  const remove = (work: Saved) => {
    if (confirm(`Delete your work on ${titleOf(work.setup)}?`)) forget(work).then(list, report);
  };
  if (works.value.length === 0) return null;
  return (
    <>
      <h3>Your work</h3>
      <ul class="works">
        {works.value.map((work) => (
          <li key={work.setup.id}>
            <button type="button" onClick={() => restored(work).then(open, report)}>
              <strong>{titleOf(work.setup)}</strong>
              <small>
                {new Date(work.time).toLocaleString([], {
                  dateStyle: "medium",
                  timeStyle: "short",
                })}
              </small>
            </button>
            <IconButton
              icon={Trash2}
              label={`Delete ${titleOf(work.setup)}`}
              disabled={work.setup.id === setup.value.id}
              onClick={() => remove(work)}
            />
          </li>
        ))}
      </ul>
    </>
  );
}
