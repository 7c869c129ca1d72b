import { useQuery } from "@tanstack/react-query";
import { allModelsQuery } from "../api/settings";
import { useSettingsText } from "../i18n/settings";
import { ModelChecklist } from "../providers/ModelChecklist";
import { Section } from "../ui/Section";
import { useEditing } from "./Editor";
import { Findable } from "./search";

/** The setting lists the hidden ones, so that a provider's new model shows by itself. */
export function VisibleModels() {
  const s = useSettingsText();
  const { settings, edits, edit } = useEditing();
  const models = useQuery(allModelsQuery).data?.items ?? [];
  const saved = settings.items.find(({ name }) => name === "hidden_models")?.value as string[];
  const hidden = (edits.hidden_models?.value ?? saved) as string[];
  const listed = models.map(({ reference }) => reference);
  const fixed = models.filter((each) => each.is_default).map(({ reference }) => reference);
  const [title, lead] = s.fields.hidden_models;

  function show(shown: string[]) {
    const value = [...new Set([...hidden, ...listed])].filter((name) => !shown.includes(name) && !fixed.includes(name));
    const isSame = value.length === saved.length && value.every((name) => saved.includes(name));
    edit("hidden_models", isSame ? undefined : { text: "", value });
  }
  return (
    <Findable terms={["hidden_models", title, lead]}>
      <Section title={title} lead={listed.length ? lead : s.noModels}>
        {listed.length > 0 && (
          <ModelChecklist
            closed
            listed={listed}
            fixed={fixed}
            chosen={listed.filter((name) => fixed.includes(name) || !hidden.includes(name))}
            onChange={show}
          />
        )}
      </Section>
    </Findable>
  );
}
