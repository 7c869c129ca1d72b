import { useMutation } from "@tanstack/react-query";
import { useEffect } from "react";
import { post } from "../api/accounts";
import type { Schema } from "../api/types";
import { lookUp } from "../i18n";
import { useServerText } from "../i18n/server";
import { useSettingsText } from "../i18n/settings";
import { Button } from "../ui/Button";
import { Notice } from "../ui/Notice";
import { Problem } from "../ui/Problem";
import { useEditing } from "./Editor";
import { SecretRow } from "./integrations";
import { Group, Line, SettingRow } from "./Row";
import { useIsSearching } from "./search";

export function Translation() {
  const s = useSettingsText();
  const w = useServerText();
  const { settings, edits } = useEditing();
  const saved = (name: string) => settings.items.find((each) => each.name === name)?.value;
  const chosen = edits.translator?.value ?? saved("translator");
  const isSearching = useIsSearching();
  const hasAddress = !edits.translator_url && saved("translator_url");
  const isUnsaved = Boolean(edits.translator ?? edits.translator_url);
  const test = useMutation({ mutationFn: () => post<Schema<"TranslationTrial">>("/translation/test") });
  const { reset } = test;
  useEffect(() => {
    if (isUnsaved) reset();
  }, [isUnsaved, reset]);
  return (
    <>
      <Group title={s.pages.translation} lead={w.translationLead}>
        <SettingRow name="translator" options={Object.entries(w.translators)} />
        {(isSearching || chosen === "niutrans") && <SecretRow name="niutrans_key" />}
        {(isSearching || chosen === "custom") && (
          <>
            <SettingRow name="translator_url" kind="text" empty="https://…" />
            <SecretRow name="translator_key" blocked={!hasAddress && w.addressFirst} />
          </>
        )}
        {chosen !== "model" && (
          <Line name={w.testTitle} hint={isUnsaved ? w.saveFirst : w.testHint}>
            <Button small disabled={isUnsaved} busy={test.isPending} onClick={() => test.mutate()}>
              {w.test}
            </Button>
          </Line>
        )}
      </Group>
      <Problem error={test.error} />
      {test.data && (
        <Notice tone="success" title={w.translatedBy(lookUp(w.translators, test.data.by) ?? test.data.by)}>
          <span lang="zh">{test.data.text}</span>
        </Notice>
      )}
    </>
  );
}
