/** Names for the API's bodies. */

import type { components } from "./schema.generated";

type Schemas = components["schemas"];
/** The document calls a field optional if it has a default, but the server sends every field. */
type Sent<T> = T extends object ? { [K in keyof T]-?: Sent<T[K]> } : T;

export type Schema<Name extends keyof Schemas> = Sent<Schemas[Name]>;

export type Status = Sent<Schemas["Status"]>;
export type Session = Sent<Schemas["Session"]>;
export type Failure = Sent<Schemas["Failure"]>;
export type Folder = Sent<Schemas["Folder"]>;
export type Thinking = NonNullable<ConversationInfo["thinking"]>;
export type Settings = Sent<Schemas["SettingsInfo"]>;
export type Setting = Sent<Schemas["SettingInfo"]>;
export type Template = Sent<Schemas["TemplateInfo"]>;
export type Provider = Sent<Schemas["ProviderInfo"]>;
export type Examination = Sent<Schemas["Examination"]>;
export type LocalServer = Sent<Schemas["LocalServer"]>;
export type Model = Sent<Schemas["ModelInfo"]>;
export type PriceList = Sent<Schemas["CatalogueInfo"]>;
export type Statistics = Sent<Schemas["Statistics"]>;
export type StatisticsRow = Sent<Schemas["Row"]>;
export type Figures = Sent<Schemas["Figures"]>;
export type ConversationInfo = Sent<Schemas["ConversationInfo"]>;
export type ConversationDetail = Sent<Schemas["ConversationDetail"]>;
export type RunInfo = Sent<Schemas["RunInfo"]>;
export type WindowReport = Sent<Schemas["WindowReport"]>;
export type Review = Sent<Schemas["Review"]>;
export type ChangedFile = Sent<Schemas["ChangedFile"]>;
export type Restored = Sent<Schemas["Restored"]>;
export type SlashReply = Sent<Schemas["SlashReply"]>;
export type Command = Sent<Schemas["CommandInfo"]>;
export type Preview = Sent<Schemas["Preview"]>;
export type Project = Sent<Schemas["ProjectInfo"]>;
export type Tool = Sent<Schemas["ToolInfo"]>;
export type Job = Sent<Schemas["JobInfo"]>;
export type Todo = Sent<Schemas["Todo"]>;
export type Listing = Sent<Schemas["Listing"]>;
export type FolderEntry = Sent<Schemas["FolderEntry"]>;
export type FileView = Sent<Schemas["FileView"]>;
export type Accepted = Sent<Schemas["Accepted"]>;
export type Me = Sent<Schemas["Me"]>;
export type Offer = Sent<Schemas["Offer"]>;
export type Wallet = Sent<Schemas["Wallet"]>;
export type Movement = Sent<Schemas["Movement"]>;
export type Payment = Sent<Schemas["Payment"]>;
export type PaymentOffer = Sent<Schemas["PaymentOffer"]>;
export type Checkout = Sent<Schemas["Checkout"]>;
export type Redeemed = Sent<Schemas["Redeemed"]>;
export type MemberPrice = Sent<Schemas["MemberPrice"]>;
export type Account = Sent<Schemas["Account"]>;
export type Invitation = Sent<Schemas["Invitation"]>;
export type MadeInvitation = Sent<Schemas["MadeInvitation"]>;
export type Batch = Sent<Schemas["Batch"]>;
export type MadeBatch = Sent<Schemas["MadeBatch"]>;
export type Code = Sent<Schemas["Code"]>;
export type Audit = Sent<Schemas["Audit"]>;
export type Integrations = Sent<Schemas["Integrations"]>;
export type Webhook = Sent<Schemas["Webhook"]>;
export type MadeWebhook = Sent<Schemas["MadeWebhook"]>;
export type Delivery = Sent<Schemas["Delivery"]>;
export type MadeKey = Sent<Schemas["MadeKey"]>;
export type Day = Sent<Schemas["Day"]>;
export type ApiKey = Sent<Schemas["KeyWithUsage"]>;
export type Scope = Me["scopes"][number];

export type ProviderDraft = Schemas["ProviderDraft"];
export type NewProvider = Schemas["NewProvider"];
export type ProviderChange = Schemas["ProviderChange"];
export type Override = Schemas["Override"];
export type NewConversation = Schemas["NewConversation"];
export type ConversationChange = Schemas["ConversationChange"];
export type NewBranches = Schemas["NewBranches"];
export type NewMessage = Schemas["NewMessage"];
export type NewCommand = Schemas["NewCommand"];
export type Selection = Schemas["Selection"];
export type NewCaps = Schemas["NewCaps"];
export type NewAnswer = Schemas["NewAnswer"];

/** Every body with a `type`: the events, the live frames and the parts of a reply. */
type Tagged = Extract<Sent<Schemas[keyof Schemas]>, { type: string }>;
export type Of<Type extends Tagged["type"]> = Extract<Tagged, { type: Type }>;
export type LoggedEvent = Extract<Tagged, { seq: number }>;
export type Frame = LoggedEvent | Of<"partial" | "delta" | "printed">;
export type Request = ConversationDetail["requests"][number];
export type Mode = Status["mode"];

export interface Page<T> {
  items: T[];
  next: string | null;
}
