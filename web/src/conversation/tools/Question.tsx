import { MessageCircleQuestionMark } from "lucide-react";
import { useState } from "react";
import type { Of } from "../../api/types";
import { useText } from "../../i18n";
import { Markdown } from "../../markdown/Markdown";
import { Button } from "../../ui/Button";
import { Form } from "../../ui/Form";
import { Input } from "../../ui/Input";
import { Problem } from "../../ui/Problem";
import { RequestCard, useAnswer } from "./RequestCard";

export default function Question({
  conversationId,
  request,
}: {
  conversationId: string;
  request: Of<"question_asked">;
}) {
  const t = useText();
  const answer = useAnswer(conversationId, request);
  const [text, setText] = useState("");
  return (
    <RequestCard icon={MessageCircleQuestionMark} title={t.question.title}>
      <fieldset disabled={answer.isPending} className="min-w-0 space-y-3 p-3">
        <Markdown text={request.question} />
        <div className="flex flex-wrap gap-2 empty:hidden">
          {request.options.map((option, index) => (
            <Button
              key={index}
              onClick={() => answer.mutate({ text: option })}
              className="py-1.5 text-left wrap-anywhere"
            >
              {option}
            </Button>
          ))}
        </div>
        <Form onSubmit={() => answer.mutate({ text: text.trim() })} className="flex gap-2">
          <Input
            aria-label={t.question.answer}
            placeholder={t.question.answer}
            value={text}
            onChange={(event) => setText(event.target.value)}
          />
          <Button type="submit" variant="primary" disabled={!text.trim()} className="shrink-0">
            {t.question.submit}
          </Button>
        </Form>
        <Problem error={answer.error} />
      </fieldset>
    </RequestCard>
  );
}
