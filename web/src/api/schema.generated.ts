// Written by `npm run types`. Do not edit.

export interface paths {
    "/api/v1/session": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * SignIn
         * @description Trade a key for a cookie, which can do what the key can, for as long.
         */
        post: operations["sign_in"];
        /** SignOut */
        delete: operations["sign_out"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{run_id}/changes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** GetRunChanges */
        get: operations["get_run_changes"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{run_id}/undo": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * UndoRun
         * @description A later edit to a file is kept. If it overlaps the run's, the file is left alone as a conflict.
         */
        post: operations["undo_run"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/conversations/{conversation_id}/changes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * GetChanges
         * @description Of the whole conversation, or of one `files_changed` event.
         */
        get: operations["get_changes"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/conversations/{conversation_id}/undo": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** UndoChanges */
        post: operations["undo_changes"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/conversations/{conversation_id}/redo": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * RedoChanges
         * @description Take back the latest undo or rewind.
         */
        post: operations["redo_changes"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/conversations/{conversation_id}/rewind": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Rewind
         * @description Take the chat and the files back to just before a message of the user's, or just after one of the model's.
         */
        post: operations["rewind"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/conversations/{conversation_id}/scratch": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * ReviewScratch
         * @description What the scratch copy has that the project has not been given.
         */
        get: operations["review_scratch"];
        put?: never;
        post?: never;
        /** DiscardScratch */
        delete: operations["discard_scratch"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/conversations/{conversation_id}/scratch/apply": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * ApplyScratch
         * @description `restored` lists what was applied.
         */
        post: operations["apply_scratch"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/commands": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** ListCommands */
        get: operations["list_commands"];
        put?: never;
        /** RunCommand */
        post: operations["run_command"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/conversations/{conversation_id}/context": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** GetContext */
        get: operations["get_context"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/conversations/{conversation_id}/preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * PreviewRequest
         * @description What the model would be sent with this message. Nothing is stored, and no model is called.
         */
        post: operations["preview_request"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/conversations/{conversation_id}/compact": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Compact
         * @description Summarise all but the last round: in a run of its own, or at the next step of the run that is going.
         */
        post: operations["compact"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/conversations/{conversation_id}/messages/{message_id}/pin": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * PinMessage
         * @description A pinned message is sent word for word, even if it had been compacted already.
         */
        put: operations["pin_message"];
        post?: never;
        /** UnpinMessage */
        delete: operations["unpin_message"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/conversations/{conversation_id}/summaries/{summary_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** EditSummary */
        put: operations["edit_summary"];
        post?: never;
        /**
         * RevertSummary
         * @description The model is again sent what the summary stood for, until the window next fills.
         */
        delete: operations["revert_summary"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/conversations": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * ListConversations
         * @description The most recently active come first.
         */
        get: operations["list_conversations"];
        put?: never;
        /** CreateConversation */
        post: operations["create_conversation"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/conversations/{conversation_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** GetConversation */
        get: operations["get_conversation"];
        put?: never;
        post?: never;
        /**
         * DeleteConversation
         * @description For good. Its changes to files stay as they are, and the ledger keeps its charges.
         */
        delete: operations["delete_conversation"];
        options?: never;
        head?: never;
        /**
         * ChangeConversation
         * @description A run that is going obeys the change from its next call.
         */
        patch: operations["change_conversation"];
        trace?: never;
    };
    "/api/v1/conversations/{conversation_id}/fork": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** ForkConversation */
        post: operations["fork_conversation"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/conversations/{conversation_id}/plan/approve": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * ApprovePlan
         * @description Leave plan mode, and start a run that carries out the `waiting_plan`.
         */
        post: operations["approve_plan"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/conversations/{conversation_id}/messages": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * ListMessages
         * @description The newest page, oldest first. `limit` counts the user's and the model's messages, not tool results.
         */
        get: operations["list_messages"];
        put?: never;
        /**
         * SendMessage
         * @description Start a run, or queue one behind the run that is going. The message is on disk once this answers.
         */
        post: operations["send_message"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/conversations/{conversation_id}/log": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * ListEvents
         * @description The same pages as the messages, with every event in them.
         */
        get: operations["list_events"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/conversations/{conversation_id}/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * FollowEvents
         * @description Server-sent events: what came after the numbered event, the reply so far, and then all that follows.
         */
        get: operations["follow_events"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/conversations/{conversation_id}/files": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * ListFolder
         * @description It leaves out `.git` and what is protected. `name:` is the top of a named root.
         */
        get: operations["list_folder"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/conversations/{conversation_id}/file": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** ViewFile */
        get: operations["view_file"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/conversations/{conversation_id}/image": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * GetImage
         * @description A PNG, JPEG, GIF, WebP or AVIF file.
         */
        get: operations["get_image"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/path-completions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * CompletePath
         * @description The best 20 in a conversation's roots or, before there is one, in the folder `workspace`.
         */
        get: operations["complete_path"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/conversations/{conversation_id}/tools": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * ListTools
         * @description Switch them with the conversation's `tools`.
         */
        get: operations["list_tools"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/conversations/{conversation_id}/jobs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * ListJobs
         * @description Those that this server started.
         */
        get: operations["list_jobs"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/conversations/{conversation_id}/jobs/{job_id}/stop": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** StopJob */
        post: operations["stop_job"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/conversations/{conversation_id}/project": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** GetProject */
        get: operations["get_project"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/conversations/{conversation_id}/project/trust": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * TrustProject
         * @description It holds for every conversation in this folder, until the file changes.
         */
        put: operations["trust_project"];
        post?: never;
        /** DistrustProject */
        delete: operations["distrust_project"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/conversations/{conversation_id}/index": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** UpdateIndex */
        post: operations["update_index"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/conversations/{conversation_id}/symbols": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** SearchSymbols */
        get: operations["search_symbols"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{run_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** GetRun */
        get: operations["get_run"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{run_id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * CancelRun
         * @description Close the model's stream and end the run's commands. A run that has ended is left as it is.
         */
        post: operations["cancel_run"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{run_id}/continue": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * ContinueRun
         * @description Carry on an interrupted run, or the conversation's last run if it failed.
         */
        post: operations["continue_run"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{run_id}/answer": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * AnswerRun
         * @description Settle one of the conversation's `requests`.
         */
        post: operations["answer_run"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/outputs/{output_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * DownloadOutput
         * @description A tool's output that was too long for the model to be sent whole.
         */
        get: operations["download_output"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/models": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * ListModels
         * @description It contacts nobody. `POST /providers/{id}/test` asks a provider what else it has.
         */
        get: operations["list_models"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/catalogue": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** GetCatalogue */
        get: operations["get_catalogue"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /** ChangeOverrides */
        patch: operations["change_overrides"];
        trace?: never;
    };
    "/api/v1/catalogue/refresh": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * RefreshCatalogue
         * @description Download today's prices. Yuba never does so unasked.
         */
        post: operations["refresh_catalogue"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/templates": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** ListTemplates */
        get: operations["list_templates"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/providers": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** ListProviders */
        get: operations["list_providers"];
        put?: never;
        /**
         * AddProvider
         * @description A template and a key are enough. It contacts nobody.
         */
        post: operations["add_provider"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/providers/{provider_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * RemoveProvider
         * @description Its saved keys go with it.
         */
        delete: operations["remove_provider"];
        options?: never;
        head?: never;
        /** ChangeProvider */
        patch: operations["change_provider"];
        trace?: never;
    };
    "/api/v1/providers/{provider_id}/keys": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * AddKeys
         * @description Once it has a saved key, those from variables are no longer used.
         */
        post: operations["add_keys"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/providers/{provider_id}/keys/{key_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** RemoveKey */
        delete: operations["remove_key"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/providers/{provider_id}/test": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * TestProvider
         * @description Test each key and list the models there. It spends nothing, and is an error if no key works.
         */
        post: operations["test_provider"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/provider-tests": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * TestDraft
         * @description The same test, for a provider that has not been added.
         */
        post: operations["test_draft"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/local-servers": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * FindLocalServers
         * @description Look for Ollama, LM Studio, vLLM and llama.cpp on the server's own machine.
         */
        post: operations["find_local_servers"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/openrouter/sign-in": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** StartSignIn */
        post: operations["start_sign_in"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/openrouter/sign-in/finish": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * FinishSignIn
         * @description Trade the code for a key, and save it: in a new provider, or among the keys of the one there is.
         */
        post: operations["finish_sign_in"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/settings": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** GetSettings */
        get: operations["get_settings"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /**
         * ChangeSettings
         * @description Give only the settings that changed. Null resets one. Either all are saved, or none.
         */
        patch: operations["change_settings"];
        trace?: never;
    };
    "/api/v1/status": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** GetStatus */
        get: operations["get_status"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/folders": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * ListFolders
         * @description The folders inside one of the server's folders, hidden ones apart.
         */
        get: operations["list_folders"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/statistics": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * GetStatistics
         * @description `limit` is how many conversations are listed.
         */
        get: operations["get_statistics"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/statistics.csv": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * ExportStatistics
         * @description A row for each call, or with `by`, for each group.
         */
        get: operations["export_statistics"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/healthz": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Health */
        get: operations["health"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        /** Accepted */
        Accepted: {
            run_id: string;
        };
        /** Answered */
        Answered: {
            call_id: string;
            /** @enum {null|string} */
            decision: "once" | "always" | "deny" | null;
            text: string;
            /** @default 0 */
            seq?: number;
            /** @default 0 */
            parent?: number;
            run_id?: string | null;
            /** @default 0 */
            at?: number;
            /** @constant */
            type: "answered";
        };
        /** Application */
        Application: {
            version?: string | null;
            /** @default [] */
            paths?: string[];
        };
        /** ApprovalAsked */
        ApprovalAsked: {
            call_id: string;
            tool: string;
            /** @enum {string} */
            effect: "edit" | "command" | "network" | "unconfined" | "project_settings";
            arguments: string;
            diff?: string | null;
            /** @default 0 */
            seq?: number;
            /** @default 0 */
            parent?: number;
            run_id?: string | null;
            /** @default 0 */
            at?: number;
            /** @constant */
            type: "approval_asked";
        };
        /** AssistantMessage */
        AssistantMessage: {
            parts: (components["schemas"]["Text"] | components["schemas"]["Reasoning"] | components["schemas"]["ToolCall"] | components["schemas"]["Opaque"] | components["schemas"]["Searched"])[];
            origin: components["schemas"]["Origin"];
            /** @enum {string} */
            ending: "complete" | "length" | "filtered" | "stray_call" | "paused" | "over_budget" | "interrupted" | "cancelled";
            usage: components["schemas"]["Usage"];
            cost_micro: number | null;
            duration_ms: number;
            /** @default  */
            key_id?: string;
            /** @enum {null|string} */
            thinking?: "off" | "low" | "medium" | "high" | "max" | null;
            cache_break?: components["schemas"]["CacheBreak"] | null;
            /** @default 0 */
            seq?: number;
            /** @default 0 */
            parent?: number;
            run_id?: string | null;
            /** @default 0 */
            at?: number;
            /** @constant */
            type: "assistant_message";
        };
        /** Briefed */
        Briefed: {
            system: string;
            tools: string[];
            /** @default 0 */
            seq?: number;
            /** @default 0 */
            parent?: number;
            run_id?: string | null;
            /** @default 0 */
            at?: number;
            /** @constant */
            type: "briefed";
        };
        /** Budget */
        Budget: {
            /** @enum {string} */
            scope: "day" | "month";
            tokens_spent: number;
            token_cap: number | null;
            micro_spent: number;
            micro_cap: number | null;
        };
        /** CacheBreak */
        CacheBreak: {
            causes: ("compaction" | "summary" | "pins" | "rewind" | "tools" | "model" | "provider" | "key" | "thinking" | "search" | "schema" | "expired")[];
            tokens: number;
            cost_micro: number | null;
        };
        /** CancelAsked */
        CancelAsked: {
            /** @default 0 */
            seq?: number;
            /** @default 0 */
            parent?: number;
            run_id?: string | null;
            /** @default 0 */
            at?: number;
            /** @constant */
            type: "cancel_asked";
        };
        /** CatalogueChange */
        CatalogueChange: {
            overrides: {
                [key: string]: components["schemas"]["Override"] | null;
            };
        };
        /** CatalogueInfo */
        CatalogueInfo: {
            /** Format: date */
            date: string;
            credit: string;
            overrides: {
                [key: string]: components["schemas"]["Override"];
            };
        };
        /** ChangedFile */
        ChangedFile: {
            path: string;
            /** @enum {string} */
            status: "added" | "changed" | "removed";
            /** @enum {string} */
            kind: "text" | "binary" | "link" | "folder" | "unread";
            /** @default 0 */
            added?: number;
            /** @default 0 */
            removed?: number;
            modes?: string | null;
            moved_from?: string | null;
            /** @default false */
            uncertain?: boolean;
            /** @default false */
            undone?: boolean;
            diff?: string | null;
        };
        /** Choice */
        Choice: {
            label: string;
            line: string;
            /** @default  */
            detail?: string;
            /** @default false */
            current?: boolean;
        };
        /** CommandInfo */
        CommandInfo: {
            name: string;
            aliases: string[];
            arguments: string;
            summary: string;
            options: string[];
        };
        /** CompactAsked */
        CompactAsked: {
            /** @default 0 */
            seq?: number;
            /** @default 0 */
            parent?: number;
            run_id?: string | null;
            /** @default 0 */
            at?: number;
            /** @constant */
            type: "compact_asked";
        };
        /** Compacted */
        Compacted: {
            /** @enum {string} */
            layer: "stubs" | "trim" | "summary";
            through: number;
            tokens_before: number;
            tokens_after: number;
            /** @default  */
            summary?: string;
            /** @default 0 */
            seq?: number;
            /** @default 0 */
            parent?: number;
            run_id?: string | null;
            /** @default 0 */
            at?: number;
            /** @constant */
            type: "compacted";
        };
        /** Configured */
        Configured: {
            title: string;
            model: string | null;
            workspace: string;
            /** @enum {string} */
            mode: "safe" | "ask" | "balanced" | "full";
            /** @enum {null|string} */
            thinking?: "off" | "low" | "medium" | "high" | "max" | null;
            /** @default false */
            search?: boolean;
            roots?: {
                [key: string]: string;
            };
            /** @default false */
            scratch?: boolean;
            /** @default false */
            plan?: boolean;
            tools?: {
                [key: string]: boolean;
            };
            /** @default true */
            code_hints?: boolean;
            /** @default 0 */
            seq?: number;
            /** @default 0 */
            parent?: number;
            run_id?: string | null;
            /** @default 0 */
            at?: number;
            /** @constant */
            type: "configured";
        };
        /** ConversationChange */
        ConversationChange: {
            title?: string;
            model?: string | null;
            workspace?: string;
            mode?: "safe" | "ask" | "balanced" | "full";
            thinking?: ("off" | "low" | "medium" | "high" | "max") | null;
            search?: boolean;
            roots?: {
                [key: string]: string;
            };
            scratch?: boolean;
            plan?: boolean;
            tools?: {
                [key: string]: boolean;
            };
            code_hints?: boolean;
        };
        /** ConversationDetail */
        ConversationDetail: {
            id: string;
            name: string | null;
            title: string;
            model: string | null;
            workspace: string;
            /** @enum {string} */
            mode: "safe" | "ask" | "balanced" | "full";
            /** @enum {null|string} */
            thinking: "off" | "low" | "medium" | "high" | "max" | null;
            search: boolean;
            roots: {
                [key: string]: string;
            };
            scratch: boolean;
            plan: boolean;
            tools: {
                [key: string]: boolean;
            };
            code_hints: boolean;
            /** @enum {null|string} */
            status: "queued" | "running" | "waiting" | "interrupted" | "done" | "failed" | "cancelled" | null;
            created_at: number;
            updated_at: number;
            last_seq: number;
            run_id: string | null;
            requests: (components["schemas"]["ApprovalAsked"] | components["schemas"]["QuestionAsked"])[];
            queued: components["schemas"]["InputQueued"][];
            waiting_plan: number | null;
        };
        /** ConversationInfo */
        ConversationInfo: {
            id: string;
            name: string | null;
            title: string;
            model: string | null;
            workspace: string;
            /** @enum {string} */
            mode: "safe" | "ask" | "balanced" | "full";
            /** @enum {null|string} */
            thinking: "off" | "low" | "medium" | "high" | "max" | null;
            search: boolean;
            roots: {
                [key: string]: string;
            };
            scratch: boolean;
            plan: boolean;
            tools: {
                [key: string]: boolean;
            };
            code_hints: boolean;
            /** @enum {null|string} */
            status: "queued" | "running" | "waiting" | "interrupted" | "done" | "failed" | "cancelled" | null;
            created_at: number;
            updated_at: number;
        };
        /** ConversationUndo */
        ConversationUndo: {
            selection?: components["schemas"]["Selection"];
            /** @default false */
            uncertain?: boolean;
        };
        /** Delta */
        Delta: {
            /** @default  */
            text?: string;
            /** @default  */
            reasoning?: string;
            /** @default  */
            calling?: string;
            /** @constant */
            type: "delta";
        };
        /** Examination */
        Examination: {
            base_url: string;
            models: components["schemas"]["ListedModel"][];
            listed: boolean;
            keys: components["schemas"]["KeyResult"][];
        };
        /** Failure */
        Failure: {
            kind: string;
            message: string;
        };
        /** Figures */
        Figures: {
            calls: number;
            fresh: number;
            cache_read: number;
            cache_write: number;
            output: number;
            effective: number;
            estimated_calls: number;
            unpriced_calls: number;
            cost_micro: number | null;
            cost: number | null;
        };
        /** FileChange */
        FileChange: {
            path: string;
            before: string | null;
            after: string;
        };
        /** FileView */
        FileView: {
            /** @enum {string} */
            kind: "text" | "image" | "binary" | "huge";
            size: number;
            modified_at: number;
            /** @default  */
            text?: string;
            /** @default  */
            encoding?: string;
        };
        /** FilesChanged */
        FilesChanged: {
            count: number;
            /** @default 0 */
            seq?: number;
            /** @default 0 */
            parent?: number;
            run_id?: string | null;
            /** @default 0 */
            at?: number;
            /** @constant */
            type: "files_changed";
        };
        /** FilesRestored */
        FilesRestored: {
            redo: boolean;
            count: number;
            names: string[];
            /** @default 0 */
            seq?: number;
            /** @default 0 */
            parent?: number;
            run_id?: string | null;
            /** @default 0 */
            at?: number;
            /** @constant */
            type: "files_restored";
        };
        /** Folder */
        Folder: {
            path: string;
            parent: string | null;
            folders: string[];
        };
        /** FolderEntry */
        FolderEntry: {
            name: string;
            path: string;
            is_folder: boolean;
        };
        /** GitCounts */
        GitCounts: {
            branch: string;
            tracked: number;
            untracked: number;
        };
        /** IndexReport */
        IndexReport: {
            files: number;
            symbols: number;
            parsed: number;
            /** @default  */
            warning?: string;
        };
        /** InputQueued */
        InputQueued: {
            text: string;
            steer: boolean;
            schema?: {
                [key: string]: unknown;
            } | null;
            /** @default 0 */
            seq?: number;
            /** @default 0 */
            parent?: number;
            run_id?: string | null;
            /** @default 0 */
            at?: number;
            /** @constant */
            type: "input_queued";
        };
        /** JobInfo */
        JobInfo: {
            id: string;
            command: string;
            age: number;
            running: boolean;
            exit_status: number | null;
            output: string;
        };
        /** KeyInfo */
        KeyInfo: {
            id: string;
            /** @enum {string} */
            source: "flag" | "settings" | ".env" | "environment" | "default";
            /** @enum {string} */
            state: "unused" | "working" | "resting" | "failing";
            latency_ms: number | null;
            error_rate: number;
            retry_in_s: number | null;
            error: components["schemas"]["Failure"] | null;
        };
        /** KeyResult */
        KeyResult: {
            id: string;
            /** @enum {string} */
            state: "accepted" | "unchecked" | "failed";
            error?: components["schemas"]["Failure"] | null;
        };
        /** ListedModel */
        ListedModel: {
            name: string;
            window?: number | null;
        };
        /** Listing */
        Listing: {
            items: components["schemas"]["FolderEntry"][];
            total: number;
        };
        /** LocalServer */
        LocalServer: {
            template: string;
            name: string;
            base_url: string;
            models: components["schemas"]["ListedModel"][];
        };
        /** Media */
        Media: {
            blob: string;
            media_type: string;
            name: string;
            size: number;
            /** @constant */
            type: "media";
        };
        /** MessageInfo */
        MessageInfo: {
            id: string;
            /** @enum {string} */
            role: "user" | "assistant" | "tool";
            text: string;
            run_id: string | null;
            created_at: number;
            model?: string | null;
        };
        /** ModelInfo */
        ModelInfo: {
            reference: string;
            name: string;
            providers: string[];
            window: number;
            /** @enum {string} */
            window_source: "override" | "provider" | "catalogue" | "assumed";
            price: components["schemas"]["ModelPrice"] | null;
            search: boolean;
            is_default: boolean;
        };
        /** ModelPrice */
        ModelPrice: {
            rates: components["schemas"]["Rates"];
            tiers: components["schemas"]["PriceTier"][];
            /** @enum {string} */
            source: "override" | "catalogue" | "local";
            varies: boolean;
        };
        /** NewAnswer */
        NewAnswer: {
            call_id: string;
            /** @enum {null|string} */
            decision?: "once" | "always" | "deny" | null;
            /** @default  */
            text?: string;
        };
        /** NewCaps */
        NewCaps: {
            token_cap?: number | null;
            dollar_cap?: number | null;
        };
        /** NewCommand */
        NewCommand: {
            line: string;
            conversation_id?: string | null;
            new?: components["schemas"]["NewConversation"] | null;
            /**
             * @default en
             * @enum {string}
             */
            language?: "en" | "zh";
        };
        /** NewConversation */
        NewConversation: {
            title?: string | null;
            model?: string | null;
            workspace?: string | null;
            /** @enum {null|string} */
            mode?: "safe" | "ask" | "balanced" | "full" | null;
            /** @enum {null|string} */
            thinking?: "off" | "low" | "medium" | "high" | "max" | null;
            /** @default false */
            search?: boolean;
            agent?: string | null;
            roots?: {
                [key: string]: string;
            };
            /** @default false */
            scratch?: boolean;
            /** @default false */
            plan?: boolean;
            tools?: {
                [key: string]: boolean;
            };
            /** @default true */
            code_hints?: boolean;
        };
        /** NewFork */
        NewFork: {
            message?: number | null;
            /** @default false */
            summary?: boolean;
        };
        /** NewKeys */
        NewKeys: {
            api_key: string;
        };
        /** NewMessage */
        NewMessage: {
            content: string;
            /** @default false */
            steer?: boolean;
            schema?: {
                [key: string]: unknown;
            } | null;
        };
        /** NewPreview */
        NewPreview: {
            /** @default  */
            content?: string;
        };
        /** NewProvider */
        NewProvider: {
            /** @default custom */
            template?: string;
            base_url?: string | null;
            /** @enum {null|string} */
            wire?: "chat" | "responses" | "messages" | "gemini" | null;
            /** @default  */
            api_key?: string;
            id?: string | null;
            models?: string[];
            default_model?: string | null;
        };
        /** NewRewind */
        NewRewind: {
            message: number;
            /** @default true */
            files?: boolean;
            /** @default false */
            uncertain?: boolean;
        };
        /** NewSummary */
        NewSummary: {
            text: string;
        };
        /** NewTrust */
        NewTrust: {
            digest: string;
        };
        /** Noted */
        Noted: {
            text: string;
            /** @default  */
            situation?: string;
            rules?: {
                [key: string]: string;
            };
            /** @default 0 */
            seq?: number;
            /** @default 0 */
            parent?: number;
            run_id?: string | null;
            /** @default 0 */
            at?: number;
            /** @constant */
            type: "noted";
        };
        /** Opaque */
        Opaque: {
            native: {
                [key: string]: unknown;
            };
            /** @constant */
            type: "opaque";
        };
        /** Origin */
        Origin: {
            provider: string;
            wire: string;
            model: string;
        };
        /** Override */
        Override: {
            input_per_mtok_micro?: number | null;
            output_per_mtok_micro?: number | null;
            cache_read_per_mtok_micro?: number | null;
            cache_write_per_mtok_micro?: number | null;
            window?: number | null;
        };
        /** Page[str] */
        Page_str_: {
            items: string[];
            next: string | null;
        };
        /** Page[ToolInfo] */
        "Page_yuba.agent.toolbox.ToolInfo_": {
            items: components["schemas"]["ToolInfo"][];
            next: string | null;
        };
        /** Page[UnionType[Configured, Briefed, Noted, InputQueued, UserMessage, AssistantMessage, ToolStarted, ToolFinished, FilesChanged, FilesRestored, Rewound, UserRan, ApprovalAsked, QuestionAsked, Answered, Retrying, Warned, CompactAsked, Compacted, SummaryChanged, Pinned, CancelAsked, StatusChanged]] */
        "Page_yuba.core.events.Configured_yuba.core.events.Briefed_yuba.core.events.Noted_yuba.core.events.InputQueued_yuba.core.events.UserMessage_yuba.core.events.AssistantMessage_yuba.core.events.ToolStarted_yuba.core.events.ToolFinished_yuba.core.events.FilesChanged_yuba.core.events.FilesRestored_yuba.core.events.Rewound_yuba.core.events.UserRan_yuba.core.events.ApprovalAsked_yuba.core.events.QuestionAsked_yuba.core.events.Answered_yuba.core.events.Retrying_yuba.core.events.Warned_yuba.core.events.CompactAsked_yuba.core.events.Compacted_yuba.core.events.SummaryChanged_yuba.core.events.Pinned_yuba.core.events.CancelAsked_yuba.core.events.StatusChanged_": {
            items: (components["schemas"]["Configured"] | components["schemas"]["Briefed"] | components["schemas"]["Noted"] | components["schemas"]["InputQueued"] | components["schemas"]["UserMessage"] | components["schemas"]["AssistantMessage"] | components["schemas"]["ToolStarted"] | components["schemas"]["ToolFinished"] | components["schemas"]["FilesChanged"] | components["schemas"]["FilesRestored"] | components["schemas"]["Rewound"] | components["schemas"]["UserRan"] | components["schemas"]["ApprovalAsked"] | components["schemas"]["QuestionAsked"] | components["schemas"]["Answered"] | components["schemas"]["Retrying"] | components["schemas"]["Warned"] | components["schemas"]["CompactAsked"] | components["schemas"]["Compacted"] | components["schemas"]["SummaryChanged"] | components["schemas"]["Pinned"] | components["schemas"]["CancelAsked"] | components["schemas"]["StatusChanged"])[];
            next: string | null;
        };
        /** Page[LocalServer] */
        "Page_yuba.llm.discovery.LocalServer_": {
            items: components["schemas"]["LocalServer"][];
            next: string | null;
        };
        /** Page[ModelInfo] */
        "Page_yuba.llm.offers.ModelInfo_": {
            items: components["schemas"]["ModelInfo"][];
            next: string | null;
        };
        /** Page[ProviderInfo] */
        "Page_yuba.server.provider_shapes.ProviderInfo_": {
            items: components["schemas"]["ProviderInfo"][];
            next: string | null;
        };
        /** Page[TemplateInfo] */
        "Page_yuba.server.provider_shapes.TemplateInfo_": {
            items: components["schemas"]["TemplateInfo"][];
            next: string | null;
        };
        /** Page[CommandInfo] */
        "Page_yuba.server.routes.commands.CommandInfo_": {
            items: components["schemas"]["CommandInfo"][];
            next: string | null;
        };
        /** Page[ConversationInfo] */
        "Page_yuba.server.shapes.ConversationInfo_": {
            items: components["schemas"]["ConversationInfo"][];
            next: string | null;
        };
        /** Page[MessageInfo] */
        "Page_yuba.server.shapes.MessageInfo_": {
            items: components["schemas"]["MessageInfo"][];
            next: string | null;
        };
        /** Page[JobInfo] */
        "Page_yuba.workspace.jobs.JobInfo_": {
            items: components["schemas"]["JobInfo"][];
            next: string | null;
        };
        /** Page[Symbol] */
        "Page_yuba.workspace.symbols.Symbol_": {
            items: components["schemas"]["Symbol"][];
            next: string | null;
        };
        /** Partial */
        Partial: {
            /** @default  */
            text?: string;
            /** @default  */
            reasoning?: string;
            /** @default  */
            calling?: string;
            /** @constant */
            type: "partial";
        };
        /** Period */
        Period: {
            month: string | null;
            /** Format: date */
            first: string;
            /** Format: date */
            last: string;
        };
        /** Pinned */
        Pinned: {
            message: number;
            pinned: boolean;
            /** @default 0 */
            seq?: number;
            /** @default 0 */
            parent?: number;
            run_id?: string | null;
            /** @default 0 */
            at?: number;
            /** @constant */
            type: "pinned";
        };
        /** PlanApproval */
        PlanApproval: {
            /** @default  */
            changes?: string;
        };
        /** Preview */
        Preview: {
            system: string;
            tools: components["schemas"]["ToolSpec"][];
            messages: components["schemas"]["Sent"][];
            added: string;
            tokens: number;
        };
        /** PriceTier */
        PriceTier: {
            above_tokens: number;
            rates: components["schemas"]["Rates"];
        };
        /** Printed */
        Printed: {
            call_id: string;
            text: string;
            /** @constant */
            type: "printed";
        };
        /** ProjectInfo */
        ProjectInfo: {
            rules: components["schemas"]["RuleFile"][];
            settings: components["schemas"]["ProjectSettingsInfo"] | null;
        };
        /** ProjectSettingsInfo */
        ProjectSettingsInfo: {
            path: string;
            text: string;
            digest: string;
            trusted: boolean;
            problem: string;
        };
        /** ProviderChange */
        ProviderChange: {
            enabled?: boolean;
            models?: string[];
            wire?: "chat" | "responses" | "messages" | "gemini";
            base_url?: string;
            api_key?: string;
        };
        /** ProviderDraft */
        ProviderDraft: {
            /** @default custom */
            template?: string;
            base_url?: string | null;
            /** @enum {null|string} */
            wire?: "chat" | "responses" | "messages" | "gemini" | null;
            /** @default  */
            api_key?: string;
        };
        /** ProviderInfo */
        ProviderInfo: {
            id: string;
            name: string;
            template: string;
            base_url: string;
            /** @enum {string} */
            wire: "chat" | "responses" | "messages" | "gemini";
            enabled: boolean;
            /** @enum {string} */
            source: "flag" | "settings" | ".env" | "environment" | "default";
            local: boolean;
            models: string[];
            keys: components["schemas"]["KeyInfo"][];
            /** @enum {null|string} */
            key_store: "keyring" | "file" | null;
            problem: components["schemas"]["Failure"] | null;
        };
        /** QuestionAsked */
        QuestionAsked: {
            call_id: string;
            question: string;
            /** @default [] */
            options?: string[];
            /** @default 0 */
            seq?: number;
            /** @default 0 */
            parent?: number;
            run_id?: string | null;
            /** @default 0 */
            at?: number;
            /** @constant */
            type: "question_asked";
        };
        /** Rates */
        Rates: {
            fresh: number;
            cache_read: number;
            cache_write: number;
            output: number;
        };
        /** Reasoning */
        Reasoning: {
            text: string;
            native?: {
                [key: string]: unknown;
            } | null;
            /** @constant */
            type: "reasoning";
        };
        /** Restored */
        Restored: {
            restored?: string[];
            conflicts?: string[];
            not_covered?: string[];
            uncertain?: string[];
            reasons?: {
                [key: string]: string;
            };
            selection?: components["schemas"]["Selection"] | null;
            draft?: string | null;
            /** @default false */
            chat?: boolean;
        };
        /** Retrying */
        Retrying: {
            error: components["schemas"]["Failure"];
            wait_ms: number;
            /** @enum {null|string} */
            switch: "key" | "provider" | "model" | null;
            provider: string;
            model: string;
            /** @default 0 */
            seq?: number;
            /** @default 0 */
            parent?: number;
            run_id?: string | null;
            /** @default 0 */
            at?: number;
            /** @constant */
            type: "retrying";
        };
        /** Review */
        Review: {
            files: components["schemas"]["ChangedFile"][];
            total: number;
            not_covered: string[];
            git?: components["schemas"]["GitCounts"] | null;
            /** @default false */
            can_redo?: boolean;
            version?: string | null;
        };
        /** Rewound */
        Rewound: {
            /** @default false */
            redo?: boolean;
            /** @default 0 */
            seq?: number;
            /** @default 0 */
            parent?: number;
            run_id?: string | null;
            /** @default 0 */
            at?: number;
            /** @constant */
            type: "rewound";
        };
        /** Row */
        Row: {
            key: string;
            label: string;
            provider: string | null;
            figures: components["schemas"]["Figures"];
        };
        /** RuleFile */
        RuleFile: {
            name: string;
            text: string;
            digest: string;
            is_cut: boolean;
        };
        /** RunInfo */
        RunInfo: {
            id: string;
            conversation_id: string;
            parent_id: string | null;
            /** @enum {string} */
            status: "queued" | "running" | "waiting" | "interrupted" | "done" | "failed" | "cancelled";
            error: components["schemas"]["Failure"] | null;
            usage: components["schemas"]["Usage"];
            cost_micro: number | null;
            token_cap: number;
            tokens_spent: number;
            micro_cap: number | null;
            created_at: number;
        };
        /** RunUndo */
        RunUndo: {
            /** @default [] */
            paths?: string[];
            /** @default false */
            uncertain?: boolean;
        };
        /** SandboxStatus */
        SandboxStatus: {
            /** @enum {null|string} */
            kind: "bubblewrap" | "sandlock" | "seatbelt" | null;
            /** @enum {null|string} */
            cause?: "off" | "missing" | "failed" | null;
            /** @default  */
            detail?: string;
        };
        /** Searched */
        Searched: {
            queries: string[];
            sources: components["schemas"]["Source"][];
            /** @constant */
            type: "searched";
        };
        /** Seen */
        Seen: {
            path: string;
            digest: string;
            /** @default 1 */
            first?: number;
            last?: number | null;
        };
        /** Selection */
        Selection: {
            run_id?: string | null;
            step?: number | null;
            /** @default 0 */
            after?: number;
            /** @default [] */
            paths?: string[];
            /** @default false */
            last?: boolean;
        };
        /** Sent */
        Sent: {
            /** @enum {string} */
            role: "user" | "assistant" | "tool";
            text: string;
        };
        /** Session */
        Session: {
            proof: string;
        };
        /** SettingInfo */
        SettingInfo: {
            name: string;
            value: string | number | string[] | null;
            default: string | number | string[] | null;
            /** @enum {string} */
            source: "flag" | "settings" | ".env" | "environment" | "default";
            variable: string;
            needs_restart: boolean;
        };
        /** SettingsInfo */
        SettingsInfo: {
            items: components["schemas"]["SettingInfo"][];
            next: null;
            config_file: string;
            problem: components["schemas"]["Failure"] | null;
            proxy_has_password: boolean;
        };
        /** SignInCode */
        SignInCode: {
            code: string;
        };
        /** SignInLink */
        SignInLink: {
            url: string;
        };
        /** SignInStart */
        SignInStart: {
            origin: string;
        };
        /** SlashReply */
        SlashReply: {
            /** @default  */
            text?: string;
            rows?: string[][];
            /** @default  */
            verbatim?: string;
            /** @default  */
            diff?: string;
            choices?: components["schemas"]["Choice"][];
            /** @default false */
            warning?: boolean;
            conversation_id?: string | null;
            run_id?: string | null;
            draft?: string | null;
            /** @enum {null|string} */
            action?: "clear" | "quit" | null;
        };
        /** Source */
        Source: {
            url: string;
            title: string;
        };
        /** Statistics */
        Statistics: {
            period: components["schemas"]["Period"];
            months: string[];
            /** @enum {string} */
            currency: "usd" | "cny";
            yuan_per_dollar: number;
            totals: components["schemas"]["Figures"];
            series: components["schemas"]["Row"][];
            conversations: components["schemas"]["Row"][];
            conversation_count: number;
            agents: components["schemas"]["Row"][];
            models: components["schemas"]["Row"][];
            unpriced: components["schemas"]["Row"][];
            endings: components["schemas"]["Row"][];
            purposes: components["schemas"]["Row"][];
            budgets: components["schemas"]["Budget"][];
        };
        /** Status */
        Status: {
            version: string;
            providers: string[];
            model: string | null;
            problem: components["schemas"]["Failure"] | null;
            /** @enum {string} */
            mode: "safe" | "ask" | "balanced" | "full";
            workspace: string;
            sandbox: components["schemas"]["SandboxStatus"];
        };
        /** StatusChanged */
        StatusChanged: {
            /** @enum {string} */
            status: "queued" | "running" | "waiting" | "interrupted" | "done" | "failed" | "cancelled";
            error?: components["schemas"]["Failure"] | null;
            /** @default 0 */
            seq?: number;
            /** @default 0 */
            parent?: number;
            run_id?: string | null;
            /** @default 0 */
            at?: number;
            /** @constant */
            type: "run_status";
        };
        /** Summary */
        Summary: {
            id: number;
            text: string;
            through: number;
        };
        /** SummaryChanged */
        SummaryChanged: {
            summary: number;
            text: string | null;
            /** @default 0 */
            seq?: number;
            /** @default 0 */
            parent?: number;
            run_id?: string | null;
            /** @default 0 */
            at?: number;
            /** @constant */
            type: "summary_changed";
        };
        /** Symbol */
        Symbol: {
            path: string;
            line: number;
            kind: string;
            name: string;
            signature: string;
        };
        /** TemplateInfo */
        TemplateInfo: {
            id: string;
            name: string;
            base_url: string;
            url_example: string;
            /** @enum {string} */
            wire: "chat" | "responses" | "messages" | "gemini";
            local: boolean;
            key_page: string;
            variables: string[];
            default_model: string;
            known_models: string[];
            search: boolean;
            sign_in: boolean;
        };
        /** Text */
        Text: {
            text: string;
            native?: {
                [key: string]: unknown;
            } | null;
            /** @constant */
            type: "text";
        };
        /** Todo */
        Todo: {
            text: string;
            /**
             * @default todo
             * @enum {string}
             */
            status?: "todo" | "doing" | "done";
        };
        /** ToolCall */
        ToolCall: {
            id: string;
            name: string;
            arguments: string;
            /** @default  */
            native_id?: string;
            native?: {
                [key: string]: unknown;
            } | null;
            /** @constant */
            type: "tool_call";
        };
        /** ToolFinished */
        ToolFinished: {
            call_id: string;
            /** @enum {string} */
            outcome: "ok" | "error" | "denied" | "stopped" | "unknown";
            text: string;
            diff?: string | null;
            output_id?: string | null;
            /** @default [] */
            seen?: components["schemas"]["Seen"][];
            /** @default [] */
            media?: components["schemas"]["Media"][];
            /** @default [] */
            loaded?: string[];
            todos?: components["schemas"]["Todo"][] | null;
            /** @default 0 */
            seq?: number;
            /** @default 0 */
            parent?: number;
            run_id?: string | null;
            /** @default 0 */
            at?: number;
            /** @constant */
            type: "tool_finished";
        };
        /** ToolInfo */
        ToolInfo: {
            name: string;
            description: string;
            /** @enum {string} */
            level: "safe" | "sensitive" | "dangerous";
            group: string | null;
            enabled: boolean;
        };
        /** ToolSpec */
        ToolSpec: {
            name: string;
            description: string;
            parameters: {
                [key: string]: unknown;
            };
        };
        /** ToolStarted */
        ToolStarted: {
            call_id: string;
            /** @default [] */
            changes?: components["schemas"]["FileChange"][];
            result?: components["schemas"]["ToolFinished"] | null;
            /** @default 0 */
            seq?: number;
            /** @default 0 */
            parent?: number;
            run_id?: string | null;
            /** @default 0 */
            at?: number;
            /** @constant */
            type: "tool_started";
        };
        /** Usage */
        Usage: {
            /** @default 0 */
            fresh?: number;
            /** @default 0 */
            cache_read?: number;
            /** @default 0 */
            cache_write?: number;
            /** @default 0 */
            output?: number;
            /** @default false */
            estimated?: boolean;
        };
        /** UserMessage */
        UserMessage: {
            text: string;
            queued?: number | null;
            schema?: {
                [key: string]: unknown;
            } | null;
            /** @default 0 */
            seq?: number;
            /** @default 0 */
            parent?: number;
            run_id?: string | null;
            /** @default 0 */
            at?: number;
            /** @constant */
            type: "user_message";
        };
        /** UserRan */
        UserRan: {
            command: string;
            output: string;
            status: number;
            /** @default 0 */
            seq?: number;
            /** @default 0 */
            parent?: number;
            run_id?: string | null;
            /** @default 0 */
            at?: number;
            /** @constant */
            type: "user_ran";
        };
        /** Warned */
        Warned: {
            warning: components["schemas"]["Failure"];
            /** @default 0 */
            seq?: number;
            /** @default 0 */
            parent?: number;
            run_id?: string | null;
            /** @default 0 */
            at?: number;
            /** @constant */
            type: "warned";
        };
        /** WindowReport */
        WindowReport: {
            model: string;
            window: number;
            /** @enum {string} */
            window_source: "override" | "provider" | "catalogue" | "assumed";
            compact_at: number;
            tokens: number;
            shares: {
                [key: string]: number;
            };
            summary: components["schemas"]["Summary"] | null;
            pinned: number[];
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    sign_in: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Session"];
                };
            };
        };
    };
    sign_out: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Request fulfilled, nothing follows */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": null;
                };
            };
        };
    };
    get_run_changes: {
        parameters: {
            query?: {
                path?: string[] | null;
                diffs?: boolean;
                git?: boolean;
            };
            header?: never;
            path: {
                run_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Review"];
                };
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    undo_run: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                run_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["RunUndo"] | null;
            };
        };
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Restored"];
                };
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    get_changes: {
        parameters: {
            query?: {
                step?: number | null;
                path?: string[] | null;
                diffs?: boolean;
                git?: boolean;
            };
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Review"];
                };
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    undo_changes: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ConversationUndo"] | null;
            };
        };
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Restored"];
                };
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    redo_changes: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Restored"];
                };
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    rewind: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewRewind"];
            };
        };
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Restored"];
                };
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    review_scratch: {
        parameters: {
            query?: {
                path?: string[] | null;
                diffs?: boolean;
            };
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Review"];
                };
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    discard_scratch: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Request fulfilled, nothing follows */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    apply_scratch: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Application"] | null;
            };
        };
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Restored"];
                };
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    list_commands: {
        parameters: {
            query?: {
                language?: "en" | "zh";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_yuba.server.routes.commands.CommandInfo_"];
                };
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    run_command: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewCommand"];
            };
        };
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SlashReply"];
                };
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    get_context: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WindowReport"];
                };
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    preview_request: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewPreview"];
            };
        };
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Preview"];
                };
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    compact: {
        parameters: {
            query?: never;
            header?: {
                "Idempotency-Key"?: string | null;
            };
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Request accepted, processing continues off-line */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Accepted"];
                };
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    pin_message: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
                message_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Request fulfilled, nothing follows */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    unpin_message: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
                message_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Request fulfilled, nothing follows */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    edit_summary: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
                summary_id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewSummary"];
            };
        };
        responses: {
            /** @description Request fulfilled, nothing follows */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    revert_summary: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
                summary_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Request fulfilled, nothing follows */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    list_conversations: {
        parameters: {
            query?: {
                cursor?: string | null;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_yuba.server.shapes.ConversationInfo_"];
                };
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    create_conversation: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewConversation"] | null;
            };
        };
        responses: {
            /** @description Document created, URL follows */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ConversationDetail"];
                };
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    get_conversation: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ConversationDetail"];
                };
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    delete_conversation: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Request fulfilled, nothing follows */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    change_conversation: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ConversationChange"];
            };
        };
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ConversationDetail"];
                };
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    fork_conversation: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewFork"] | null;
            };
        };
        responses: {
            /** @description Document created, URL follows */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ConversationDetail"];
                };
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    approve_plan: {
        parameters: {
            query?: never;
            header?: {
                "Idempotency-Key"?: string | null;
            };
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["PlanApproval"] | null;
            };
        };
        responses: {
            /** @description Request accepted, processing continues off-line */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Accepted"];
                };
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    list_messages: {
        parameters: {
            query?: {
                cursor?: string | null;
                limit?: number;
            };
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_yuba.server.shapes.MessageInfo_"];
                };
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    send_message: {
        parameters: {
            query?: never;
            header?: {
                "Idempotency-Key"?: string | null;
            };
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewMessage"];
            };
        };
        responses: {
            /** @description Request accepted, processing continues off-line */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Accepted"];
                };
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    list_events: {
        parameters: {
            query?: {
                cursor?: string | null;
                limit?: number;
            };
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_yuba.core.events.Configured_yuba.core.events.Briefed_yuba.core.events.Noted_yuba.core.events.InputQueued_yuba.core.events.UserMessage_yuba.core.events.AssistantMessage_yuba.core.events.ToolStarted_yuba.core.events.ToolFinished_yuba.core.events.FilesChanged_yuba.core.events.FilesRestored_yuba.core.events.Rewound_yuba.core.events.UserRan_yuba.core.events.ApprovalAsked_yuba.core.events.QuestionAsked_yuba.core.events.Answered_yuba.core.events.Retrying_yuba.core.events.Warned_yuba.core.events.CompactAsked_yuba.core.events.Compacted_yuba.core.events.SummaryChanged_yuba.core.events.Pinned_yuba.core.events.CancelAsked_yuba.core.events.StatusChanged_"];
                };
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    follow_events: {
        parameters: {
            query?: {
                after?: number;
            };
            header?: {
                "Last-Event-ID"?: number | null;
            };
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Each event's data */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/event-stream": components["schemas"]["Configured"] | components["schemas"]["Briefed"] | components["schemas"]["Noted"] | components["schemas"]["InputQueued"] | components["schemas"]["UserMessage"] | components["schemas"]["AssistantMessage"] | components["schemas"]["ToolStarted"] | components["schemas"]["ToolFinished"] | components["schemas"]["FilesChanged"] | components["schemas"]["FilesRestored"] | components["schemas"]["Rewound"] | components["schemas"]["UserRan"] | components["schemas"]["ApprovalAsked"] | components["schemas"]["QuestionAsked"] | components["schemas"]["Answered"] | components["schemas"]["Retrying"] | components["schemas"]["Warned"] | components["schemas"]["CompactAsked"] | components["schemas"]["Compacted"] | components["schemas"]["SummaryChanged"] | components["schemas"]["Pinned"] | components["schemas"]["CancelAsked"] | components["schemas"]["StatusChanged"] | components["schemas"]["Partial"] | components["schemas"]["Delta"] | components["schemas"]["Printed"];
                };
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    list_folder: {
        parameters: {
            query?: {
                path?: string;
            };
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Listing"];
                };
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    view_file: {
        parameters: {
            query: {
                path: string;
            };
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FileView"];
                };
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    get_image: {
        parameters: {
            query: {
                path: string;
            };
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "image/*": string;
                };
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    complete_path: {
        parameters: {
            query?: {
                q?: string;
                conversation_id?: string;
                workspace?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_str_"];
                };
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    list_tools: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_yuba.agent.toolbox.ToolInfo_"];
                };
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    list_jobs: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_yuba.workspace.jobs.JobInfo_"];
                };
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    stop_job: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
                job_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Request fulfilled, nothing follows */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    get_project: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProjectInfo"];
                };
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    trust_project: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewTrust"];
            };
        };
        responses: {
            /** @description Request fulfilled, nothing follows */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    distrust_project: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Request fulfilled, nothing follows */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    update_index: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["IndexReport"];
                };
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    search_symbols: {
        parameters: {
            query: {
                q: string;
            };
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_yuba.workspace.symbols.Symbol_"];
                };
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    get_run: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                run_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RunInfo"];
                };
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    cancel_run: {
        parameters: {
            query?: never;
            header?: {
                "Idempotency-Key"?: string | null;
            };
            path: {
                run_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RunInfo"];
                };
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    continue_run: {
        parameters: {
            query?: never;
            header?: {
                "Idempotency-Key"?: string | null;
            };
            path: {
                run_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewCaps"] | null;
            };
        };
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RunInfo"];
                };
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    answer_run: {
        parameters: {
            query?: never;
            header?: {
                "Idempotency-Key"?: string | null;
            };
            path: {
                run_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewAnswer"];
            };
        };
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RunInfo"];
                };
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    download_output: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                output_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description File Download */
            200: {
                headers: {
                    /** @description File size in bytes */
                    "content-length"?: string;
                    /** @description Last modified data-time in RFC 2822 format */
                    "last-modified"?: string;
                    /** @description Entity tag */
                    etag?: string;
                    [name: string]: unknown;
                };
                content: {
                    "": string;
                };
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    list_models: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_yuba.llm.offers.ModelInfo_"];
                };
            };
        };
    };
    get_catalogue: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CatalogueInfo"];
                };
            };
        };
    };
    change_overrides: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["CatalogueChange"];
            };
        };
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CatalogueInfo"];
                };
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    refresh_catalogue: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CatalogueInfo"];
                };
            };
        };
    };
    list_templates: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_yuba.server.provider_shapes.TemplateInfo_"];
                };
            };
        };
    };
    list_providers: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_yuba.server.provider_shapes.ProviderInfo_"];
                };
            };
        };
    };
    add_provider: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewProvider"];
            };
        };
        responses: {
            /** @description Document created, URL follows */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProviderInfo"];
                };
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    remove_provider: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                provider_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Request fulfilled, nothing follows */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    change_provider: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                provider_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ProviderChange"];
            };
        };
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProviderInfo"];
                };
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    add_keys: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                provider_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewKeys"];
            };
        };
        responses: {
            /** @description Document created, URL follows */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProviderInfo"];
                };
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    remove_key: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                provider_id: string;
                key_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProviderInfo"];
                };
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    test_provider: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                provider_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Examination"];
                };
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    test_draft: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ProviderDraft"];
            };
        };
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Examination"];
                };
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    find_local_servers: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_yuba.llm.discovery.LocalServer_"];
                };
            };
        };
    };
    start_sign_in: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SignInStart"];
            };
        };
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SignInLink"];
                };
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    finish_sign_in: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SignInCode"];
            };
        };
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProviderInfo"];
                };
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    get_settings: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SettingsInfo"];
                };
            };
        };
    };
    change_settings: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    [key: string]: string | number | string[] | null;
                };
            };
        };
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SettingsInfo"];
                };
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    get_status: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Status"];
                };
            };
        };
    };
    list_folders: {
        parameters: {
            query?: {
                path?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Folder"];
                };
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    get_statistics: {
        parameters: {
            query?: {
                /** @description `YYYY-MM` or `all`. By default, the present one. */
                month?: string | null;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Statistics"];
                };
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    export_statistics: {
        parameters: {
            query?: {
                /** @description `YYYY-MM` or `all`. By default, the present one. */
                month?: string | null;
                by?: "day" | "conversation" | "agent" | "model" | "ending" | "purpose" | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Stream Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv": unknown;
                };
            };
            /** @description Bad request syntax or unsupported method */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        status_code: number;
                        detail: string;
                        extra?: null | {
                            [key: string]: unknown;
                        } | unknown[];
                    };
                };
            };
        };
    };
    health: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        [key: string]: string;
                    };
                };
            };
        };
    };
}
