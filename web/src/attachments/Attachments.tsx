import type { Of } from "../api/types";

export default function Attachments({ attachments }: { attachments: Of<"user_message">["attachments"] }) {
  return <p>{attachments.map(({ media }) => media.name).join(", ")}</p>;
}
