import { useQuery } from "@tanstack/react-query";
import { allModelsQuery } from "../api/settings";
import { THINKING } from "../composer/ModelPicker";
import { useText } from "../i18n";
import { useSettingsText } from "../i18n/settings";
import { PriceTable } from "./PriceTable";
import { Group, SettingRow } from "./Row";
import { Findable } from "./search";
import { VisibleModels } from "./VisibleModels";

export function Models() {
  const t = useText();
  const s = useSettingsText();
  const models = useQuery(allModelsQuery).data?.items ?? [];
  const modelsOr = (unset: string): [string, string][] => [
    ["", unset],
    ...models.map(({ reference }): [string, string] => [reference, reference]),
  ];
  return (
    <>
      <Group title={s.roles}>
        <SettingRow name="model" options={modelsOr(s.unset.automatic)} />
        <SettingRow name="cheap_model" options={modelsOr(s.unset.same)} />
        <SettingRow name="fallback_model" options={modelsOr(s.unset.none)} />
      </Group>
      <Group title={s.replies}>
        <SettingRow
          name="thinking"
          options={THINKING.map((level) =>
            level === "default" ? ["", s.unset.model] : [level, t.thinking.levels[level]],
          )}
        />
        <SettingRow name="temperature" empty={s.unset.model} />
        <SettingRow name="max_output" empty={s.unset.model} />
      </Group>
      <VisibleModels />
      <Group title={s.media}>
        <SettingRow name="image_models" kind="lines" />
        <SettingRow name="dictation_model" kind="text" empty={s.unset.none} />
        <SettingRow name="speech_model" kind="text" empty={s.unset.none} />
        <SettingRow name="speech_voice" kind="text" />
      </Group>
      <Findable terms={["pricing.json", s.catalogue, s.catalogueLead, s.refresh]}>
        <PriceTable />
      </Findable>
    </>
  );
}
