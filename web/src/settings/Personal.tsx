/** What each user chooses for themselves. Each choice is saved as it is made. */

import { useMutation } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { useRef, useState } from "react";
import { ApiError } from "../api/client";
import { saveProfile, useProfile } from "../api/profile";
import { language, useText } from "../i18n";
import { useProfileText } from "../i18n/profile";
import { useSettingsText } from "../i18n/settings";
import { Portrait } from "../shell/Avatar";
import { enableNotifications, notifications } from "../shell/notifications";
import { Button, IconButton } from "../ui/Button";
import { Input } from "../ui/Input";
import { Segmented } from "../ui/Segmented";
import { Switch } from "../ui/Switch";
import { toast, toastError } from "../ui/Toasts";
import { theme } from "../ui/theme";
import { Group, Line } from "./Row";

const AVATAR_PX = 128;

export function Personal() {
  const t = useText();
  const s = useSettingsText();
  const p = useProfileText();
  const { confirmations } = useProfile();
  async function notify(on: boolean) {
    if (!on) notifications.set("off");
    else if (!(await enableNotifications())) toast(p.notificationsRefused);
  }
  return (
    <>
      <Group title={p.profile} lead={p.profileLead}>
        <Line name={p.name} hint={p.nameHint} terms={["name"]}>
          <NameBox />
        </Line>
        <Line name={p.avatar} hint={p.avatarHint} terms={["avatar", p.choosePicture]}>
          <Picture />
        </Line>
      </Group>
      <Group title={s.appearance}>
        <Line
          name={t.settings.language}
          hint={p.languageHint}
          terms={["language", ...Object.values(t.settings.languages)]}
        >
          <Segmented
            label={t.settings.language}
            options={language.options}
            names={t.settings.languages}
            value={language.useValue()}
            onChange={language.set}
          />
        </Line>
        <Line name={s.theme} terms={[...theme.options, "theme", ...Object.values(s.themes)]}>
          <Segmented
            label={s.theme}
            options={theme.options}
            names={s.themes}
            value={theme.useValue()}
            onChange={theme.set}
          />
        </Line>
      </Group>
      <Group title={p.behaviour}>
        <Line name={p.confirmations} hint={p.confirmationsHint} terms={["confirmations"]}>
          <Switch
            label={p.confirmations}
            checked={confirmations}
            onChange={(on) => saveProfile({ confirmations: on }).catch(toastError)}
          />
        </Line>
        <Line name={p.notifications} hint={p.notificationsHint} terms={["notifications"]}>
          <Switch label={p.notifications} checked={notifications.useValue() === "on"} onChange={notify} />
        </Line>
      </Group>
    </>
  );
}

function NameBox() {
  const t = useText();
  const p = useProfileText();
  const { name } = useProfile();
  const [typed, setTyped] = useState<string>();
  const saving = useMutation({
    mutationFn: (text: string) => saveProfile({ name: text }),
    onSuccess(_, text) {
      setTyped((now) => (now === text ? undefined : now));
      toast(t.common.saved);
    },
    onError: toastError,
  });
  const isSent = saving.isPending && saving.variables === typed;
  const save = () => typed !== undefined && typed !== name && !isSent && saving.mutate(typed);
  return (
    <div className="w-full sm:w-60">
      <Input
        aria-label={p.name}
        autoComplete="nickname"
        maxLength={80}
        value={typed ?? name}
        onChange={(event) => setTyped(event.target.value)}
        onBlur={save}
        onKeyDown={(event) => event.key === "Enter" && save()}
      />
    </div>
  );
}

function Picture() {
  const p = useProfileText();
  const { avatar } = useProfile();
  const chooser = useRef<HTMLInputElement>(null);
  const saving = useMutation({
    mutationFn: async (file: File | null) => saveProfile({ avatar: file ? await squared(file) : "" }),
    onError: toastError,
  });
  return (
    <div className="flex items-center gap-2">
      <Portrait className="size-10 text-base" />
      <Button small busy={saving.isPending} onClick={() => chooser.current?.click()}>
        {p.choosePicture}
      </Button>
      {avatar && <IconButton icon={Trash2} label={p.removePicture} onClick={() => saving.mutate(null)} />}
      <input
        ref={chooser}
        hidden
        type="file"
        accept="image/*"
        onChange={({ target }) => {
          if (target.files?.[0]) saving.mutate(target.files[0]);
          target.value = "";
        }}
      />
    </div>
  );
}

/** The middle of a picture as a small `data:` URL, which also leaves its metadata behind. */
async function squared(file: File): Promise<string> {
  const picture = await createImageBitmap(file).catch(() => Promise.reject(new ApiError("bad_picture")));
  const side = Math.min(picture.width, picture.height);
  const canvas = Object.assign(document.createElement("canvas"), { width: AVATAR_PX, height: AVATAR_PX });
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  pen.imageSmoothingQuality = "high";
  pen.fillStyle = "white";
  pen.fillRect(0, 0, AVATAR_PX, AVATAR_PX);
  pen.drawImage(
    picture,
    (picture.width - side) / 2,
    (picture.height - side) / 2,
    side,
    side,
    0,
    0,
    AVATAR_PX,
    AVATAR_PX,
  );
  picture.close();
  return canvas.toDataURL("image/jpeg", 0.88);
}
