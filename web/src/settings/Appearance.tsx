import type { ComponentProps } from "react";
import { language, useText } from "../i18n";
import { useSettingsText } from "../i18n/settings";
import { Segmented } from "../ui/Segmented";
import { theme } from "../ui/theme";
import { Group, Row } from "./Row";

export function Appearance() {
  const t = useText();
  const s = useSettingsText();
  return (
    <Group title={s.appearance} lead={s.appearanceLead}>
      <Choice
        label={t.settings.language}
        options={language.options}
        names={t.settings.languages}
        value={language.useValue()}
        onChange={language.set}
      />
      <Choice label={s.theme} options={theme.options} names={s.themes} value={theme.useValue()} onChange={theme.set} />
    </Group>
  );
}

function Choice<T extends string>(props: ComponentProps<typeof Segmented<T>>) {
  return (
    <Row about={<p className="font-medium">{props.label}</p>}>
      <Segmented {...props} />
    </Row>
  );
}
