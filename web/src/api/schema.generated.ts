// Written by `npm run types`. Do not edit.

export interface paths {
    "/api/v1/capabilities": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get capabilities */
        get: operations["get_capabilities"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/server": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get server */
        get: operations["get_server"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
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
         * Sign in
         * @description Trade a key for a cookie, which can do what the key can, for as long.
         */
        post: operations["sign_in"];
        /** Sign out */
        delete: operations["sign_out"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/login": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get sign in offer
         * @description What the sign-in page can offer.
         */
        get: operations["get_sign_in_offer"];
        put?: never;
        /**
         * Log in
         * @description Trade an e-mail address and a password for a cookie.
         */
        post: operations["log_in"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/signup": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Sign up
         * @description Make a member's account, if the policy allows it, and sign in to it.
         */
        post: operations["sign_up"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/me": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get me */
        get: operations["get_me"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /**
         * Change me
         * @description A new password ends the account's other sessions. Its keys go on working.
         */
        patch: operations["change_me"];
        trace?: never;
    };
    "/api/v1/oidc/start": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Start single sign on
         * @description The browser comes back to `/#proof=…`, or to `/login?error=KIND`.
         */
        post: operations["start_single_sign_on"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/me/oidc": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Connect identity
         * @description The browser comes back to `/dashboard/account`, with `?error=KIND` if it failed.
         */
        post: operations["connect_identity"];
        /** Disconnect identity */
        delete: operations["disconnect_identity"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/conversations/{conversation_id}/branches": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List forks
         * @description Each place at which this conversation could have gone another way.
         */
        get: operations["list_forks"];
        put?: never;
        /**
         * Start branches
         * @description Edit, regenerate, or ask several models at once. A branch is a conversation, and shares the workspace.
         */
        post: operations["start_branches"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/conversations/{conversation_id}/messages/{message_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Edit message
         * @description Change the text of a message of the user's or the model's where it stands. Nothing is sent.
         */
        put: operations["edit_message"];
        post?: never;
        delete?: never;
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
        /** Get run changes */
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
         * Undo run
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
         * Get changes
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
        /** Undo changes */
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
         * Redo changes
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
         * Review scratch
         * @description What the scratch copy has that the project has not been given.
         */
        get: operations["review_scratch"];
        put?: never;
        post?: never;
        /** Discard scratch */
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
         * Apply scratch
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
        /** List commands */
        get: operations["list_commands"];
        put?: never;
        /** Run command */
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
        /** Get context */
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
         * Preview request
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
         * Pin message
         * @description A pinned message is sent word for word, even if it had been compacted already.
         */
        put: operations["pin_message"];
        post?: never;
        /** Unpin message */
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
        /** Edit summary */
        put: operations["edit_summary"];
        post?: never;
        /**
         * Revert summary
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
         * List conversations
         * @description The most recently active come first. With `name`, only the one of that name or id.
         */
        get: operations["list_conversations"];
        put?: never;
        /** Create conversation */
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
        /** Get conversation */
        get: operations["get_conversation"];
        put?: never;
        post?: never;
        /**
         * Delete conversation
         * @description For good, with all its branches. Its changes to files stay as they are, and the ledger keeps its charges.
         */
        delete: operations["delete_conversation"];
        options?: never;
        head?: never;
        /**
         * Change conversation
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
        /** Fork conversation */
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
         * Approve plan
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
         * List messages
         * @description The newest page, oldest first. `limit` counts the user's and the model's messages, not tool results.
         */
        get: operations["list_messages"];
        put?: never;
        /**
         * Send message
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
         * List events
         * @description The same pages as the messages, with every event in them. `around` puts a message in the middle.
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
         * Follow events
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
         * List folder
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
        /** View file */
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
         * Get image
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
         * Complete path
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
    "/api/v1/search": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Search conversations
         * @description Titles and messages that have all the words, whatever their case, width and accents. Quotes make a phrase.
         */
        get: operations["search_conversations"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/conversation-folders": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List conversation folders */
        get: operations["list_conversation_folders"];
        put?: never;
        /** Create folder */
        post: operations["create_folder"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/conversation-folders/{folder_id}": {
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
         * Delete folder
         * @description Its conversations go back to the list.
         */
        delete: operations["delete_folder"];
        options?: never;
        head?: never;
        /** Rename folder */
        patch: operations["rename_folder"];
        trace?: never;
    };
    "/api/v1/conversations/{conversation_id}/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Export conversation
         * @description A file to download. `language` is that of its few labels.
         */
        get: operations["export_conversation"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/imports": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Start import
         * @description The body is the export itself: a zip or JSON. Once it has arrived, the import goes on in the background.
         */
        post: operations["start_import"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/imports/latest": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get import
         * @description The caller's latest import since the server started.
         */
        get: operations["get_import"];
        put?: never;
        post?: never;
        /**
         * Stop import
         * @description What has been imported stays.
         */
        delete: operations["stop_import"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/pictures/{picture_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get picture
         * @description By the `blob` of a result's media.
         */
        get: operations["get_picture"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/profile": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get profile */
        get: operations["get_profile"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /**
         * Change profile
         * @description Agents learn of a new name, language or system prompt with the next message, in old conversations too.
         */
        patch: operations["change_profile"];
        trace?: never;
    };
    "/api/v1/prompts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List prompts */
        get: operations["list_prompts"];
        put?: never;
        /** Add prompt */
        post: operations["add_prompt"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/prompts/{prompt_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Change prompt */
        put: operations["change_prompt"];
        post?: never;
        /** Remove prompt */
        delete: operations["remove_prompt"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/prompts/{prompt_id}/fill": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Fill prompt
         * @description Its text, with a value in place of each variable. Nothing is sent to a model.
         */
        post: operations["fill_prompt"];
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
         * List tools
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
         * List jobs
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
        /** Stop job */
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
        /** Get project */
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
         * Trust project
         * @description It holds for every conversation in this folder, until the file changes.
         */
        put: operations["trust_project"];
        post?: never;
        /** Distrust project */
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
        /** Update index */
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
        /** Search symbols */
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
        /** Get run */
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
         * Cancel run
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
         * Continue run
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
         * Answer run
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
         * Download output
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
    "/api/v1/updates": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Follow updates
         * @description Server-sent events: one at once, and one whenever the caller's conversations change, in any process.
         */
        get: operations["follow_updates"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Follow several
         * @description The events of several conversations in one stream. `after` is `ID:N,ID:N`.
         */
        get: operations["follow_several"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/uploads": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Upload file
         * @description The body is the file itself, of up to 64 MB. Its id goes in a message's `attachments`.
         */
        post: operations["upload_file"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/upload-fits": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Fit uploads
         * @description What the model would get of each, if they were sent together. `ids` has commas between them.
         */
        get: operations["fit_uploads"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/uploads/{upload_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Download upload
         * @description Images, audio and video have their own type, and all else is a download. It honours one `Range`.
         */
        get: operations["download_upload"];
        put?: never;
        post?: never;
        /**
         * Withdraw upload
         * @description One that has been sent stays, for as long as a conversation has it.
         */
        delete: operations["withdraw_upload"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/speech": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get speech
         * @description What has a model set for it.
         */
        get: operations["get_speech"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/speech/transcriptions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Transcribe
         * @description The body is a recording of up to 25 MB: WebM, Ogg, MP4, MP3, FLAC or WAV.
         */
        post: operations["transcribe"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/speech/audio": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Read aloud
         * @description Up to 4,096 characters.
         */
        post: operations["read_aloud"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/keys": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List keys
         * @description The newest first, revoked ones too. An admin can name another user.
         */
        get: operations["list_keys"];
        put?: never;
        /** Create key */
        post: operations["create_key"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/keys/{key_id}": {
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
         * Revoke key
         * @description It stops working at once, with the sessions that were traded for it. Requests in flight finish.
         */
        delete: operations["revoke_key"];
        options?: never;
        head?: never;
        /** Change key */
        patch: operations["change_key"];
        trace?: never;
    };
    "/api/v1/webhooks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List webhooks */
        get: operations["list_webhooks"];
        put?: never;
        /** Create webhook */
        post: operations["create_webhook"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/webhooks/{webhook_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Remove webhook */
        delete: operations["remove_webhook"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/webhooks/{webhook_id}/deliveries": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List deliveries
         * @description The latest 50, newest first.
         */
        get: operations["list_deliveries"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/webhooks/{webhook_id}/test": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Test webhook
         * @description Send it an event of the type `test`.
         */
        post: operations["test_webhook"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/billing/wallet": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get wallet */
        get: operations["get_wallet"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/billing/history": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get wallet history
         * @description Credits and charges, the newest first.
         */
        get: operations["get_wallet_history"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/billing/prices": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List member prices
         * @description What a member pays, margin included. A model with no price is left out, since they cannot use it.
         */
        get: operations["list_member_prices"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/users/{user_id}/history": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get user history */
        get: operations["get_user_history"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/billing/deposit": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Deposit */
        post: operations["deposit"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/billing/withdraw": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Withdraw
         * @description Take credit away. It fails if that much is not free.
         */
        post: operations["withdraw"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/billing/audit": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Audit wallets
         * @description Check every balance against its credits and the ledger.
         */
        get: operations["audit_wallets"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/billing/batches": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List batches */
        get: operations["list_batches"];
        put?: never;
        /** Create batch */
        post: operations["create_batch"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/billing/batches/{batch_id}/codes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List codes */
        get: operations["list_codes"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/billing/batches/{batch_id}": {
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
         * Revoke batch
         * @description Credit that has been redeemed stays.
         */
        delete: operations["revoke_batch"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/billing/codes/{code_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Revoke code */
        delete: operations["revoke_code"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/billing/redeem": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Redeem code */
        post: operations["redeem_code"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/integrations": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get integrations */
        get: operations["get_integrations"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /** Change integrations */
        patch: operations["change_integrations"];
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
         * List models
         * @description It contacts nobody. `POST /providers/{id}/test` asks a provider what else it has. `hidden` adds those
         *     that the setting `hidden_models` keeps out of menus.
         *
         *     A member gets only the models that have a price, at what they pay, and with no providers.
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
        /** Get catalogue */
        get: operations["get_catalogue"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /** Change overrides */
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
         * Refresh catalogue
         * @description Download today's prices. Yuba never does so unasked.
         */
        post: operations["refresh_catalogue"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/billing/checkout": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get payment offer */
        get: operations["get_payment_offer"];
        put?: never;
        /** Check out */
        post: operations["check_out"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/billing/orders": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List own orders */
        get: operations["list_own_orders"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/billing/payments": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List payments
         * @description Everybody's, the newest first. `troubled` keeps those with a shortfall or a problem.
         */
        get: operations["list_payments"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/billing/payments/{payment_id}/check": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Check payment
         * @description Ask Alipay what became of an order. By default it sends no notification of a full refund.
         */
        post: operations["check_payment"];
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
        /** List templates */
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
        /** List providers */
        get: operations["list_providers"];
        put?: never;
        /**
         * Add provider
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
         * Remove provider
         * @description Its saved keys go with it.
         */
        delete: operations["remove_provider"];
        options?: never;
        head?: never;
        /** Change provider */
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
         * Add keys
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
        /** Remove key */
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
         * Test provider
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
         * Test draft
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
         * Find local servers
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
        /** Start sign in */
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
         * Finish sign in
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
        /** Get settings */
        get: operations["get_settings"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /**
         * Change settings
         * @description Give only the settings that changed. Null resets one. Either all are saved, or none.
         */
        patch: operations["change_settings"];
        trace?: never;
    };
    "/api/v1/settings/file": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get config file */
        get: operations["get_config_file"];
        /**
         * Save config file
         * @description Give the `version` that was read. If the file has changed since, it answers 409 `stale_file`.
         */
        put: operations["save_config_file"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/settings/file/check": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Check config file
         * @description What saving this text would be refused for. Nothing is saved.
         */
        post: operations["check_config_file"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/caches": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List caches */
        get: operations["list_caches"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/caches/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Clear cache */
        delete: operations["clear_cache"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/status": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get status */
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
         * List folders
         * @description The folders inside one of the server's folders, hidden ones apart. A member's `~` is their own, and the top.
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
         * Get statistics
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
         * Export statistics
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
    "/api/v1/translation/test": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Try translator
         * @description Have the service put one English sentence into Chinese, with nothing to fall back to.
         */
        post: operations["try_translator"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/users": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List users
         * @description The newest first. `q` is part of an e-mail address, or an id.
         */
        get: operations["list_users"];
        put?: never;
        /** Create user */
        post: operations["create_user"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/users/{user_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get user */
        get: operations["get_user"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /**
         * Change user
         * @description Disabling a user, or making an admin a member, also cancels their runs.
         */
        patch: operations["change_user"];
        trace?: never;
    };
    "/api/v1/invitations": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List invitations */
        get: operations["list_invitations"];
        put?: never;
        /**
         * Create invitation
         * @description It can be used while `sign_up` is `invitation` or `open`.
         */
        post: operations["create_invitation"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/invitations/{invitation_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Revoke invitation */
        delete: operations["revoke_invitation"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/metrics": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get metrics
         * @description For Prometheus. The counts are this process's, since it started.
         */
        get: operations["get_metrics"];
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
    "/v1/chat/completions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * OpenAI Chat Completions
         * @description Requests, replies and errors are as the vendor defines them.
         */
        post: operations["v1_chat_completions"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/responses": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * OpenAI Responses
         * @description Requests, replies and errors are as the vendor defines them.
         */
        post: operations["v1_responses"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/messages": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Anthropic Messages
         * @description Requests, replies and errors are as the vendor defines them.
         */
        post: operations["v1_messages"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/messages/count_tokens": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Estimate the tokens of a Messages request
         * @description Requests, replies and errors are as the vendor defines them.
         */
        post: operations["v1_messages_count_tokens"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/embeddings": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * OpenAI Embeddings
         * @description Requests, replies and errors are as the vendor defines them.
         */
        post: operations["v1_embeddings"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/models": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the models and agents
         * @description Requests, replies and errors are as the vendor defines them.
         */
        get: operations["v1_models"];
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
        /** Account */
        Account: {
            id: string;
            email: string | null;
            /** @enum {string} */
            role: "admin" | "member";
            disabled: boolean;
            created_at: number;
            has_password: boolean;
            has_oidc: boolean;
            balance_micro: number;
            charged_micro: number;
            cost_micro: number;
            tokens: number;
            last_used: string | null;
        };
        /** Addressed */
        Addressed: {
            conversation_id: string;
            frames: (components["schemas"]["Configured"] | components["schemas"]["Briefed"] | components["schemas"]["Noted"] | components["schemas"]["InputQueued"] | components["schemas"]["UserMessage"] | components["schemas"]["Edited"] | components["schemas"]["Translated"] | components["schemas"]["AssistantMessage"] | components["schemas"]["ToolStarted"] | components["schemas"]["ToolFinished"] | components["schemas"]["FilesChanged"] | components["schemas"]["FilesRestored"] | components["schemas"]["Rewound"] | components["schemas"]["UserRan"] | components["schemas"]["ApprovalAsked"] | components["schemas"]["QuestionAsked"] | components["schemas"]["Answered"] | components["schemas"]["Retrying"] | components["schemas"]["Warned"] | components["schemas"]["CompactAsked"] | components["schemas"]["Compacted"] | components["schemas"]["SummaryChanged"] | components["schemas"]["Pinned"] | components["schemas"]["CancelAsked"] | components["schemas"]["StatusChanged"] | components["schemas"]["Partial"] | components["schemas"]["Delta"] | components["schemas"]["Printed"])[];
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
        /** Attached */
        Attached: {
            id: string;
            media: components["schemas"]["Media"];
        };
        /** Audit */
        Audit: {
            checked: number;
            balance_micro: number;
            held_micro: number;
            mismatches: components["schemas"]["Mismatch"][];
        };
        /** Batch */
        Batch: {
            id: string;
            name: string;
            amount_micro: number;
            count: number;
            created_at: number;
            expires_at: number | null;
            revoked_at: number | null;
            redeemed: number;
        };
        /** BranchSettings */
        BranchSettings: {
            model?: string | null;
            thinking?: ("off" | "low" | "medium" | "high" | "max") | null;
            search?: boolean;
            mode?: "safe" | "ask" | "balanced" | "full";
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
            causes: ("compaction" | "summary" | "pins" | "rewind" | "edit" | "tools" | "model" | "provider" | "key" | "thinking" | "search" | "schema" | "media" | "expired")[];
            tokens: number;
            cost_micro: number | null;
        };
        /** CacheInfo */
        CacheInfo: {
            /** @enum {string} */
            name: "prices" | "models" | "symbols";
            bytes: number;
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
        /** Capabilities */
        Capabilities: {
            version: string;
            /** @enum {string} */
            auth_mode: "private" | "open" | "multi-user";
            scopes: ("chat" | "conversations" | "account" | "admin")[];
            compatible_endpoints: string[];
            tools: string[];
            sandbox: string | null;
            extras: string[];
            max_request_bytes: number;
            max_message_bytes: number;
        };
        /** CatalogueChange */
        CatalogueChange: {
            overrides?: {
                [key: string]: components["schemas"]["Override"] | null;
            };
            default_margin?: number | null;
        };
        /** CatalogueInfo */
        CatalogueInfo: {
            /** Format: date */
            date: string;
            credit: string;
            overrides: {
                [key: string]: components["schemas"]["Override"];
            };
            default_margin: number;
        };
        /** Changed */
        Changed: {
            id: string;
            root: string;
            title: string;
            run_id: string | null;
            /** @enum {null|string} */
            status: "queued" | "running" | "waiting" | "interrupted" | "done" | "failed" | "cancelled" | null;
            at: number;
            changed_at: number;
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
        /** Checkout */
        Checkout: {
            id: string;
            url: string;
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
        /** Code */
        Code: {
            id: string;
            hint: string;
            revoked_at: number | null;
            redeemed_at: number | null;
            redeemed_by: string | null;
            redeemed_by_email: string | null;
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
        /** ConfigFile */
        ConfigFile: {
            text: string;
            version: string;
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
            translate?: string | null;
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
            translate?: string | null;
            pinned?: boolean;
            archived?: boolean;
            deleted?: boolean;
            folder_id?: string | null;
            current?: true;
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
            translate: string | null;
            root: string;
            current: string;
            pinned: boolean;
            archived: boolean;
            deleted_at: number | null;
            folder_id: string | null;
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
        /** ConversationFolder */
        ConversationFolder: {
            id: string;
            name: string;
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
            translate: string | null;
            root: string;
            current: string;
            pinned: boolean;
            archived: boolean;
            deleted_at: number | null;
            folder_id: string | null;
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
        /** Day */
        Day: {
            day: string;
            /** @default 0 */
            calls?: number;
            /** @default 0 */
            tokens?: number;
            /** @default 0 */
            micro?: number;
        };
        /** Delivery */
        Delivery: {
            id: string;
            owner_id: string;
            webhook_id: string;
            body: string;
            attempts: number;
            due_at: number | null;
            delivered: boolean;
            problem: string | null;
            created_at: number;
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
        /** Departure */
        Departure: {
            url: string;
        };
        /** Edited */
        Edited: {
            message: number;
            text: string;
            /** @default 0 */
            seq?: number;
            /** @default 0 */
            parent?: number;
            run_id?: string | null;
            /** @default 0 */
            at?: number;
            /** @constant */
            type: "edited";
        };
        /** Examination */
        Examination: {
            base_url: string;
            models: components["schemas"]["ListedModel"][];
            listed: boolean;
            keys: components["schemas"]["KeyResult"][];
        };
        /** Extract */
        Extract: {
            blob: string;
            size: number;
            /** @default 0 */
            pages?: number;
            /** @default [] */
            unreadable?: number[];
            /** @default [] */
            scans?: components["schemas"]["Scan"][];
            /** @default 0 */
            shown?: number;
            /** @default false */
            only?: boolean;
        };
        /** Failure */
        Failure: {
            kind: string;
            message: string;
        };
        /** Fault */
        Fault: {
            line: number | null;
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
        /** FileText */
        FileText: {
            text: string;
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
        /** FilledPrompt */
        FilledPrompt: {
            text: string;
        };
        /** Fit */
        Fit: {
            id: string;
            /** @enum {string} */
            sent: "file" | "text" | "nothing";
            /** @enum {null|string} */
            barrier?: "kind" | "format" | "size" | "length" | null;
            /** @default 100 */
            percent?: number;
            /** @default [] */
            unseen_pages?: number[];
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
        /** FolderName */
        FolderName: {
            name: string;
        };
        /** Fork */
        Fork: {
            after: number;
            ways: components["schemas"]["Way"][];
            taken: number;
        };
        /** GitCounts */
        GitCounts: {
            branch: string;
            tracked: number;
            untracked: number;
        };
        /** Hit */
        Hit: {
            conversation_id: string;
            title: string;
            message: number | null;
            /** @enum {null|string} */
            role: "user" | "assistant" | null;
            at: number;
            archived: boolean;
            excerpt: [
                string,
                string,
                string
            ];
        };
        /** ImportProgress */
        ImportProgress: {
            /**
             * @default running
             * @enum {string}
             */
            status?: "running" | "done" | "stopped" | "failed";
            /** @default false */
            stopping?: boolean;
            /** @enum {null|string} */
            app?: "ChatGPT" | "Claude" | "Open WebUI" | "Yuba" | null;
            /** @default 0 */
            share?: number;
            /** @default 0 */
            added?: number;
            /** @default 0 */
            updated?: number;
            /** @default 0 */
            unchanged?: number;
            /** @default 0 */
            empty?: number;
            /** @default 0 */
            unreadable?: number;
            /** @default 0 */
            messages?: number;
            /** @default 0 */
            missing_files?: number;
            problems?: string[];
            error?: components["schemas"]["Failure"] | null;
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
            /** @default [] */
            attachments?: components["schemas"]["Attached"][];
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
        /** Integrations */
        Integrations: {
            secrets: {
                [key: string]: "settings" | "variable" | null;
            };
            methods: ("stripe" | "alipay")[];
            oidc_redirect_url: string;
            stripe_webhook_url: string;
            alipay_notify_url: string;
        };
        /** Invitation */
        Invitation: {
            id: string;
            email: string | null;
            note: string;
            created_at: number;
            expires_at: number;
            revoked_at: number | null;
            used_by: string | null;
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
        /** Key */
        Key: {
            id: string;
            owner_id: string;
            name: string;
            hint: string;
            scopes: ("chat" | "conversations" | "account" | "admin")[];
            expires_at: number | null;
            requests_per_minute: number | null;
            tokens_per_day: number | null;
            created_at: number;
            revoked_at: number | null;
        };
        /** KeyChange */
        KeyChange: {
            name?: string;
            expires_at?: number | null;
            requests_per_minute?: number | null;
            tokens_per_day?: number | null;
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
        /** KeyWithUsage */
        KeyWithUsage: {
            id: string;
            owner_id: string;
            name: string;
            hint: string;
            scopes: ("chat" | "conversations" | "account" | "admin")[];
            expires_at: number | null;
            requests_per_minute: number | null;
            tokens_per_day: number | null;
            created_at: number;
            revoked_at: number | null;
            days: components["schemas"]["Day"][];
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
        /** MadeBatch */
        MadeBatch: {
            id: string;
            codes: string[];
        };
        /** MadeInvitation */
        MadeInvitation: {
            id: string;
            code: string;
            url: string;
            expires_at: number;
        };
        /** MadeKey */
        MadeKey: {
            id: string;
            owner_id: string;
            name: string;
            hint: string;
            scopes: ("chat" | "conversations" | "account" | "admin")[];
            expires_at: number | null;
            requests_per_minute: number | null;
            tokens_per_day: number | null;
            created_at: number;
            revoked_at: number | null;
            key: string;
        };
        /** MadeWebhook */
        MadeWebhook: {
            id: string;
            owner_id: string;
            url: string;
            events: ("run.done" | "run.failed" | "run.cancelled" | "run.waiting" | "run.interrupted")[];
            created_at: number;
            secret: string;
        };
        /** Me */
        Me: {
            id: string;
            email: string | null;
            /** @enum {string} */
            role: "admin" | "member";
            scopes: ("chat" | "conversations" | "account" | "admin")[];
            key_id: string | null;
            /** @enum {string} */
            auth_mode: "private" | "open" | "multi-user";
            has_password: boolean;
            has_oidc: boolean;
            /** @enum {string} */
            currency: "usd" | "cny";
            yuan_per_dollar: number;
        };
        /** Media */
        Media: {
            blob: string;
            media_type: string;
            name: string;
            size: number;
            extract?: components["schemas"]["Extract"] | null;
            /** @default false */
            barred?: boolean;
            /** @constant */
            type: "media";
        };
        /** MemberPrice */
        MemberPrice: {
            model: string;
            window: number;
            rates: components["schemas"]["Rates"];
            tiers: components["schemas"]["PriceTier"][];
            varies: boolean;
        };
        /** MessageEdit */
        MessageEdit: {
            text: string;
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
            /** @default [] */
            attachments?: components["schemas"]["Attached"][];
            translation?: string | null;
        };
        /** Mismatch */
        Mismatch: {
            user_id: string;
            email: string | null;
            balance_micro: number;
            credits_micro: number;
            charges_micro: number;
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
            hidden: boolean;
        };
        /** ModelPrice */
        ModelPrice: {
            rates: components["schemas"]["Rates"];
            tiers: components["schemas"]["PriceTier"][];
            /** @enum {string} */
            source: "override" | "catalogue" | "local";
            varies: boolean;
        };
        /** Movement */
        Movement: {
            id: string;
            at: number;
            /** @enum {string} */
            kind: "deposit" | "withdrawal" | "welcome" | "code" | "payment" | "refund" | "charge";
            amount_micro: number;
            note: string;
            input_tokens: number;
            output_tokens: number;
            estimated: boolean;
        };
        /** NewAccount */
        NewAccount: {
            email: string;
            password: string;
            invitation?: string | null;
        };
        /** NewAnswer */
        NewAnswer: {
            call_id: string;
            /** @enum {null|string} */
            decision?: "once" | "always" | "deny" | null;
            /** @default  */
            text?: string;
        };
        /** NewBatch */
        NewBatch: {
            amount_micro: number;
            /** @default 1 */
            count?: number;
            /** @default  */
            name?: string;
            expires_at?: number | null;
        };
        /** NewBranches */
        NewBranches: {
            message?: number | null;
            content?: string | null;
            /** @default [] */
            attachments?: (string | unknown)[];
            ways?: components["schemas"]["BranchSettings"][] | null;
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
            language?: "en" | "zh" | "ja";
        };
        /** NewConversation */
        NewConversation: {
            name?: string | null;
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
            translate?: string | null;
            /** @default false */
            auto_title?: boolean;
        };
        /** NewFork */
        NewFork: {
            message?: number | null;
            /** @default false */
            summary?: boolean;
        };
        /** NewInvitation */
        NewInvitation: {
            email?: string | null;
            /** @default  */
            note?: string;
            /** @default 7 */
            days?: number;
        };
        /** NewKey */
        NewKey: {
            name: string;
            scopes: ("chat" | "conversations" | "account" | "admin")[];
            user_id?: string | null;
            expires_at?: number | null;
            requests_per_minute?: number | null;
            tokens_per_day?: number | null;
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
            /** @default [] */
            attachments?: (string | unknown)[];
        };
        /** NewOrder */
        NewOrder: {
            /** @enum {string} */
            method: "stripe" | "alipay";
            amount_micro: number;
        };
        /** NewPreview */
        NewPreview: {
            /** @default  */
            content?: string;
        };
        /** NewPrompt */
        NewPrompt: {
            name: string;
            text: string;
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
        /** NewSignOn */
        NewSignOn: {
            invitation?: string | null;
        };
        /** NewSummary */
        NewSummary: {
            text: string;
        };
        /** NewTrust */
        NewTrust: {
            digest: string;
        };
        /** NewUser */
        NewUser: {
            email: string;
            password?: string | null;
            /**
             * @default member
             * @enum {string}
             */
            role?: "admin" | "member";
        };
        /** NewWebhook */
        NewWebhook: {
            url: string;
            events?: ("run.done" | "run.failed" | "run.cancelled" | "run.waiting" | "run.interrupted")[] | null;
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
        /** Offer */
        Offer: {
            /** @enum {string} */
            auth_mode: "private" | "open" | "multi-user";
            /** @enum {string} */
            sign_up: "closed" | "invitation" | "open";
            oidc_label: string | null;
            shortest_password: number;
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
        /** OwnChange */
        OwnChange: {
            email?: string | null;
            password?: string | null;
            current_password?: string | null;
        };
        /** Page[str] */
        Page_str_: {
            items: string[];
            next: string | null;
        };
        /** Page[Batch] */
        "Page_yuba.accounts.codes.Batch_": {
            items: components["schemas"]["Batch"][];
            next: string | null;
        };
        /** Page[Code] */
        "Page_yuba.accounts.codes.Code_": {
            items: components["schemas"]["Code"][];
            next: string | null;
        };
        /** Page[Invitation] */
        "Page_yuba.accounts.invitations.Invitation_": {
            items: components["schemas"]["Invitation"][];
            next: string | null;
        };
        /** Page[Account] */
        "Page_yuba.accounts.members.Account_": {
            items: components["schemas"]["Account"][];
            next: string | null;
        };
        /** Page[Payment] */
        "Page_yuba.accounts.payments.orders.Payment_": {
            items: components["schemas"]["Payment"][];
            next: string | null;
        };
        /** Page[Movement] */
        "Page_yuba.accounts.statements.Movement_": {
            items: components["schemas"]["Movement"][];
            next: string | null;
        };
        /** Page[Fit] */
        "Page_yuba.agent.attachments.Fit_": {
            items: components["schemas"]["Fit"][];
            next: string | null;
        };
        /** Page[ToolInfo] */
        "Page_yuba.agent.toolbox.ToolInfo_": {
            items: components["schemas"]["ToolInfo"][];
            next: string | null;
        };
        /** Page[CacheInfo] */
        "Page_yuba.config.caches.CacheInfo_": {
            items: components["schemas"]["CacheInfo"][];
            next: string | null;
        };
        /** Page[UnionType[Configured, Briefed, Noted, InputQueued, UserMessage, Edited, Translated, AssistantMessage, ToolStarted, ToolFinished, FilesChanged, FilesRestored, Rewound, UserRan, ApprovalAsked, QuestionAsked, Answered, Retrying, Warned, CompactAsked, Compacted, SummaryChanged, Pinned, CancelAsked, StatusChanged]] */
        "Page_yuba.core.events.Configured_yuba.core.events.Briefed_yuba.core.events.Noted_yuba.core.events.InputQueued_yuba.core.events.UserMessage_yuba.core.events.Edited_yuba.core.events.Translated_yuba.core.events.AssistantMessage_yuba.core.events.ToolStarted_yuba.core.events.ToolFinished_yuba.core.events.FilesChanged_yuba.core.events.FilesRestored_yuba.core.events.Rewound_yuba.core.events.UserRan_yuba.core.events.ApprovalAsked_yuba.core.events.QuestionAsked_yuba.core.events.Answered_yuba.core.events.Retrying_yuba.core.events.Warned_yuba.core.events.CompactAsked_yuba.core.events.Compacted_yuba.core.events.SummaryChanged_yuba.core.events.Pinned_yuba.core.events.CancelAsked_yuba.core.events.StatusChanged_": {
            items: (components["schemas"]["Configured"] | components["schemas"]["Briefed"] | components["schemas"]["Noted"] | components["schemas"]["InputQueued"] | components["schemas"]["UserMessage"] | components["schemas"]["Edited"] | components["schemas"]["Translated"] | components["schemas"]["AssistantMessage"] | components["schemas"]["ToolStarted"] | components["schemas"]["ToolFinished"] | components["schemas"]["FilesChanged"] | components["schemas"]["FilesRestored"] | components["schemas"]["Rewound"] | components["schemas"]["UserRan"] | components["schemas"]["ApprovalAsked"] | components["schemas"]["QuestionAsked"] | components["schemas"]["Answered"] | components["schemas"]["Retrying"] | components["schemas"]["Warned"] | components["schemas"]["CompactAsked"] | components["schemas"]["Compacted"] | components["schemas"]["SummaryChanged"] | components["schemas"]["Pinned"] | components["schemas"]["CancelAsked"] | components["schemas"]["StatusChanged"])[];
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
        /** Page[Started] */
        "Page_yuba.runtime.branching.Started_": {
            items: components["schemas"]["Started"][];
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
        /** Page[MemberPrice] */
        "Page_yuba.server.routes.billing.MemberPrice_": {
            items: components["schemas"]["MemberPrice"][];
            next: string | null;
        };
        /** Page[CommandInfo] */
        "Page_yuba.server.routes.commands.CommandInfo_": {
            items: components["schemas"]["CommandInfo"][];
            next: string | null;
        };
        /** Page[KeyWithUsage] */
        "Page_yuba.server.routes.keys.KeyWithUsage_": {
            items: components["schemas"]["KeyWithUsage"][];
            next: string | null;
        };
        /** Page[PromptInfo] */
        "Page_yuba.server.routes.profile.PromptInfo_": {
            items: components["schemas"]["PromptInfo"][];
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
        /** Page[Fork] */
        "Page_yuba.store.branches.Fork_": {
            items: components["schemas"]["Fork"][];
            next: string | null;
        };
        /** Page[ConversationFolder] */
        "Page_yuba.store.folders.ConversationFolder_": {
            items: components["schemas"]["ConversationFolder"][];
            next: string | null;
        };
        /** Page[Hit] */
        "Page_yuba.store.search.Hit_": {
            items: components["schemas"]["Hit"][];
            next: string | null;
        };
        /** Page[Delivery] */
        "Page_yuba.store.webhooks.Delivery_": {
            items: components["schemas"]["Delivery"][];
            next: string | null;
        };
        /** Page[Webhook] */
        "Page_yuba.store.webhooks.Webhook_": {
            items: components["schemas"]["Webhook"][];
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
        /** Payment */
        Payment: {
            id: string;
            user_id: string;
            email: string | null;
            /** @enum {string} */
            method: "stripe" | "alipay";
            /** @enum {string} */
            currency: "usd" | "cny";
            amount: number;
            credit_micro: number;
            /** @enum {string} */
            status: "pending" | "paid" | "failed" | "expired";
            reference: string | null;
            refunded: number;
            disputed: number;
            taken_back_micro: number;
            shortfall_micro: number;
            problem: string | null;
            created_at: number;
            paid_at: number | null;
        };
        /** PaymentOffer */
        PaymentOffer: {
            methods: ("stripe" | "alipay")[];
            least_micro: number;
            most_micro: number;
            yuan_per_dollar: number;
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
        /** Profile */
        Profile: {
            /** @default  */
            name?: string;
            /** @default  */
            avatar?: string;
            /** @enum {null|string} */
            language?: "system" | "en" | "zh" | "ja" | null;
            /** @enum {null|string} */
            theme?: "system" | "light" | "dark" | "warm" | null;
            /** @default true */
            confirmations?: boolean;
            /** @default  */
            system_prompt?: string;
        };
        /** ProfileChange */
        ProfileChange: {
            name?: string;
            avatar?: string;
            language?: "system" | "en" | "zh" | "ja";
            theme?: "system" | "light" | "dark" | "warm";
            confirmations?: boolean;
            system_prompt?: string;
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
        /** PromptInfo */
        PromptInfo: {
            id: string;
            name: string;
            text: string;
            variables: string[];
        };
        /** PromptValues */
        PromptValues: {
            values?: {
                [key: string]: string;
            };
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
        /** Redeemed */
        Redeemed: {
            amount_micro: number;
            balance_micro: number;
        };
        /** Redemption */
        Redemption: {
            code: string;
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
            earlier_run?: string | null;
            /** @default false */
            in_copy?: boolean;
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
            updated_at: number;
            first_seq: number;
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
        /** Scan */
        Scan: {
            page: number;
            blob: string;
            size: number;
        };
        /** Searched */
        Searched: {
            queries: string[];
            sources: components["schemas"]["Source"][];
            /** @constant */
            type: "searched";
        };
        /** SecretsChange */
        SecretsChange: {
            secrets: {
                [key: string]: string | null;
            };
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
        /** ServerInfo */
        ServerInfo: {
            version: string;
            python: string;
            system: string;
            home: string;
            database: string;
            database_bytes: number | null;
            extras: string[];
        };
        /** Session */
        Session: {
            proof: string;
        };
        /** SettingInfo */
        SettingInfo: {
            name: string;
            value: string | boolean | number | string[] | null;
            default: string | boolean | number | string[] | null;
            /** @enum {string} */
            source: "flag" | "settings" | ".env" | "environment" | "default";
            variable: string;
            needs_restart: boolean;
            locked: boolean;
        };
        /** SettingsInfo */
        SettingsInfo: {
            items: components["schemas"]["SettingInfo"][];
            next: null;
            config_file: string;
            problem: components["schemas"]["Failure"] | null;
            proxy_has_password: boolean;
        };
        /** SignIn */
        SignIn: {
            email: string;
            password: string;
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
        /** SignedIn */
        SignedIn: {
            id: string;
            proof: string;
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
            prompt_id?: string | null;
            /** @enum {null|string} */
            action?: "clear" | "quit" | null;
        };
        /** Source */
        Source: {
            url: string;
            title: string;
        };
        /** Speech */
        Speech: {
            text: string;
        };
        /** SpeechOffer */
        SpeechOffer: {
            dictation: boolean;
            read_aloud: boolean;
        };
        /** Started */
        Started: {
            conversation_id: string;
            run_id: string;
            after: number;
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
        /** Transfer */
        Transfer: {
            user_id: string;
            amount_micro: number;
            /** @default  */
            note?: string;
        };
        /** Translated */
        Translated: {
            message: number;
            text: string;
            by: string;
            /** @default 0 */
            seq?: number;
            /** @default 0 */
            parent?: number;
            run_id?: string | null;
            /** @default 0 */
            at?: number;
            /** @constant */
            type: "translated";
        };
        /** TranslationTrial */
        TranslationTrial: {
            text: string;
            by: string;
        };
        /** Update */
        Update: {
            changed: components["schemas"]["Changed"][];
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
        /** UserChange */
        UserChange: {
            email?: string | null;
            password?: string | null;
            /** @enum {null|string} */
            role?: "admin" | "member" | null;
            disabled?: boolean | null;
        };
        /** UserMessage */
        UserMessage: {
            text: string;
            queued?: number | null;
            schema?: {
                [key: string]: unknown;
            } | null;
            /** @default [] */
            attachments?: components["schemas"]["Attached"][];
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
        /** Verdict */
        Verdict: {
            fault: components["schemas"]["Fault"] | null;
        };
        /** Wallet */
        Wallet: {
            balance_micro: number;
            held_micro: number;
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
        /** Way */
        Way: {
            id: string;
            model: string | null;
            question: string;
            /** @enum {null|string} */
            status: "queued" | "running" | "waiting" | "interrupted" | "done" | "failed" | "cancelled" | null;
        };
        /** Webhook */
        Webhook: {
            id: string;
            owner_id: string;
            url: string;
            events: ("run.done" | "run.failed" | "run.cancelled" | "run.waiting" | "run.interrupted")[];
            created_at: number;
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
    responses: {
        /** @description The message names the cause and the way out. */
        Error: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": {
                    error: {
                        kind: string;
                        message: string;
                    };
                };
            };
        };
    };
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    get_capabilities: {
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
                    "application/json": components["schemas"]["Capabilities"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    get_server: {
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
                    "application/json": components["schemas"]["ServerInfo"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    sign_in: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, the same request with the same key gets the first reply and does nothing more. */
                "Idempotency-Key"?: string;
            };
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
            default: components["responses"]["Error"];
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
            default: components["responses"]["Error"];
        };
    };
    get_sign_in_offer: {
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
                    "application/json": components["schemas"]["Offer"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    log_in: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SignIn"];
            };
        };
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SignedIn"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    sign_up: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewAccount"];
            };
        };
        responses: {
            /** @description Document created, URL follows */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SignedIn"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    get_me: {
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
                    "application/json": components["schemas"]["Me"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    change_me: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["OwnChange"];
            };
        };
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Me"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    start_single_sign_on: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewSignOn"];
            };
        };
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Departure"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    connect_identity: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, the same request with the same key gets the first reply and does nothing more. */
                "Idempotency-Key"?: string;
            };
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
                    "application/json": components["schemas"]["Departure"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    disconnect_identity: {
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
                content?: never;
            };
            default: components["responses"]["Error"];
        };
    };
    list_forks: {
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
                    "application/json": components["schemas"]["Page_yuba.store.branches.Fork_"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    start_branches: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, the same request with the same key gets the first reply and does nothing more. */
                "Idempotency-Key"?: string;
            };
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewBranches"];
            };
        };
        responses: {
            /** @description Request accepted, processing continues off-line */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_yuba.runtime.branching.Started_"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    edit_message: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
                message_id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["MessageEdit"];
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
            default: components["responses"]["Error"];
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
            default: components["responses"]["Error"];
        };
    };
    undo_run: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, the same request with the same key gets the first reply and does nothing more. */
                "Idempotency-Key"?: string;
            };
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
            default: components["responses"]["Error"];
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
            default: components["responses"]["Error"];
        };
    };
    undo_changes: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, the same request with the same key gets the first reply and does nothing more. */
                "Idempotency-Key"?: string;
            };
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
            default: components["responses"]["Error"];
        };
    };
    redo_changes: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, the same request with the same key gets the first reply and does nothing more. */
                "Idempotency-Key"?: string;
            };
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
            default: components["responses"]["Error"];
        };
    };
    rewind: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, the same request with the same key gets the first reply and does nothing more. */
                "Idempotency-Key"?: string;
            };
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
            default: components["responses"]["Error"];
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
            default: components["responses"]["Error"];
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
            default: components["responses"]["Error"];
        };
    };
    apply_scratch: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, the same request with the same key gets the first reply and does nothing more. */
                "Idempotency-Key"?: string;
            };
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
            default: components["responses"]["Error"];
        };
    };
    list_commands: {
        parameters: {
            query?: {
                language?: "en" | "zh" | "ja";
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
            default: components["responses"]["Error"];
        };
    };
    run_command: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, the same request with the same key gets the first reply and does nothing more. */
                "Idempotency-Key"?: string;
            };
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
            default: components["responses"]["Error"];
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
            default: components["responses"]["Error"];
        };
    };
    preview_request: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, the same request with the same key gets the first reply and does nothing more. */
                "Idempotency-Key"?: string;
            };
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
            default: components["responses"]["Error"];
        };
    };
    compact: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, the same request with the same key gets the first reply and does nothing more. */
                "Idempotency-Key"?: string;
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
            default: components["responses"]["Error"];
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
            default: components["responses"]["Error"];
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
            default: components["responses"]["Error"];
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
            default: components["responses"]["Error"];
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
            default: components["responses"]["Error"];
        };
    };
    list_conversations: {
        parameters: {
            query?: {
                cursor?: string | null;
                limit?: number;
                name?: string | null;
                shelf?: "listed" | "pinned" | "unfiled" | "archived" | "bin" | "all";
                folder_id?: string | null;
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
            default: components["responses"]["Error"];
        };
    };
    create_conversation: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, the same request with the same key gets the first reply and does nothing more. */
                "Idempotency-Key"?: string;
            };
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
            default: components["responses"]["Error"];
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
            default: components["responses"]["Error"];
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
            default: components["responses"]["Error"];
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
            default: components["responses"]["Error"];
        };
    };
    fork_conversation: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, the same request with the same key gets the first reply and does nothing more. */
                "Idempotency-Key"?: string;
            };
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
            default: components["responses"]["Error"];
        };
    };
    approve_plan: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, the same request with the same key gets the first reply and does nothing more. */
                "Idempotency-Key"?: string;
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
            default: components["responses"]["Error"];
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
            default: components["responses"]["Error"];
        };
    };
    send_message: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, the same request with the same key gets the first reply and does nothing more. */
                "Idempotency-Key"?: string;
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
            default: components["responses"]["Error"];
        };
    };
    list_events: {
        parameters: {
            query?: {
                cursor?: string | null;
                limit?: number;
                around?: string | null;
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
                    "application/json": components["schemas"]["Page_yuba.core.events.Configured_yuba.core.events.Briefed_yuba.core.events.Noted_yuba.core.events.InputQueued_yuba.core.events.UserMessage_yuba.core.events.Edited_yuba.core.events.Translated_yuba.core.events.AssistantMessage_yuba.core.events.ToolStarted_yuba.core.events.ToolFinished_yuba.core.events.FilesChanged_yuba.core.events.FilesRestored_yuba.core.events.Rewound_yuba.core.events.UserRan_yuba.core.events.ApprovalAsked_yuba.core.events.QuestionAsked_yuba.core.events.Answered_yuba.core.events.Retrying_yuba.core.events.Warned_yuba.core.events.CompactAsked_yuba.core.events.Compacted_yuba.core.events.SummaryChanged_yuba.core.events.Pinned_yuba.core.events.CancelAsked_yuba.core.events.StatusChanged_"];
                };
            };
            default: components["responses"]["Error"];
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
                    "text/event-stream": components["schemas"]["Configured"] | components["schemas"]["Briefed"] | components["schemas"]["Noted"] | components["schemas"]["InputQueued"] | components["schemas"]["UserMessage"] | components["schemas"]["Edited"] | components["schemas"]["Translated"] | components["schemas"]["AssistantMessage"] | components["schemas"]["ToolStarted"] | components["schemas"]["ToolFinished"] | components["schemas"]["FilesChanged"] | components["schemas"]["FilesRestored"] | components["schemas"]["Rewound"] | components["schemas"]["UserRan"] | components["schemas"]["ApprovalAsked"] | components["schemas"]["QuestionAsked"] | components["schemas"]["Answered"] | components["schemas"]["Retrying"] | components["schemas"]["Warned"] | components["schemas"]["CompactAsked"] | components["schemas"]["Compacted"] | components["schemas"]["SummaryChanged"] | components["schemas"]["Pinned"] | components["schemas"]["CancelAsked"] | components["schemas"]["StatusChanged"] | components["schemas"]["Partial"] | components["schemas"]["Delta"] | components["schemas"]["Printed"];
                };
            };
            default: components["responses"]["Error"];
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
            default: components["responses"]["Error"];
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
            default: components["responses"]["Error"];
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
            default: components["responses"]["Error"];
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
            default: components["responses"]["Error"];
        };
    };
    search_conversations: {
        parameters: {
            query: {
                q: string;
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
                    "application/json": components["schemas"]["Page_yuba.store.search.Hit_"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    list_conversation_folders: {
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
                    "application/json": components["schemas"]["Page_yuba.store.folders.ConversationFolder_"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    create_folder: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, the same request with the same key gets the first reply and does nothing more. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["FolderName"];
            };
        };
        responses: {
            /** @description Document created, URL follows */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ConversationFolder"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    delete_folder: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                folder_id: string;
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
            default: components["responses"]["Error"];
        };
    };
    rename_folder: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                folder_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["FolderName"];
            };
        };
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ConversationFolder"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    export_conversation: {
        parameters: {
            query?: {
                format?: "markdown" | "json" | "html";
                language?: "en" | "zh" | "ja";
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
                    "application/json": string;
                };
            };
            default: components["responses"]["Error"];
        };
    };
    start_import: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, the same request with the same key gets the first reply and does nothing more. */
                "Idempotency-Key"?: string;
            };
            path?: never;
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
                    "application/json": components["schemas"]["ImportProgress"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    get_import: {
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
                    "application/json": components["schemas"]["ImportProgress"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    stop_import: {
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
                content?: never;
            };
            default: components["responses"]["Error"];
        };
    };
    get_picture: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                picture_id: string;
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
                    "application/octet-stream": string;
                };
            };
            default: components["responses"]["Error"];
        };
    };
    get_profile: {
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
                    "application/json": components["schemas"]["Profile"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    change_profile: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ProfileChange"];
            };
        };
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Profile"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    list_prompts: {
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
                    "application/json": components["schemas"]["Page_yuba.server.routes.profile.PromptInfo_"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    add_prompt: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, the same request with the same key gets the first reply and does nothing more. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewPrompt"];
            };
        };
        responses: {
            /** @description Document created, URL follows */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PromptInfo"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    change_prompt: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                prompt_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewPrompt"];
            };
        };
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PromptInfo"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    remove_prompt: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                prompt_id: string;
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
            default: components["responses"]["Error"];
        };
    };
    fill_prompt: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, the same request with the same key gets the first reply and does nothing more. */
                "Idempotency-Key"?: string;
            };
            path: {
                prompt_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["PromptValues"];
            };
        };
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FilledPrompt"];
                };
            };
            default: components["responses"]["Error"];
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
            default: components["responses"]["Error"];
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
            default: components["responses"]["Error"];
        };
    };
    stop_job: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, the same request with the same key gets the first reply and does nothing more. */
                "Idempotency-Key"?: string;
            };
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
            default: components["responses"]["Error"];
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
            default: components["responses"]["Error"];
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
            default: components["responses"]["Error"];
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
            default: components["responses"]["Error"];
        };
    };
    update_index: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, the same request with the same key gets the first reply and does nothing more. */
                "Idempotency-Key"?: string;
            };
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
            default: components["responses"]["Error"];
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
            default: components["responses"]["Error"];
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
            default: components["responses"]["Error"];
        };
    };
    cancel_run: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, the same request with the same key gets the first reply and does nothing more. */
                "Idempotency-Key"?: string;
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
            default: components["responses"]["Error"];
        };
    };
    continue_run: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, the same request with the same key gets the first reply and does nothing more. */
                "Idempotency-Key"?: string;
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
            default: components["responses"]["Error"];
        };
    };
    answer_run: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, the same request with the same key gets the first reply and does nothing more. */
                "Idempotency-Key"?: string;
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
            default: components["responses"]["Error"];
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
            default: components["responses"]["Error"];
        };
    };
    follow_updates: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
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
                    "text/event-stream": components["schemas"]["Update"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    follow_several: {
        parameters: {
            query: {
                after: string;
            };
            header?: never;
            path?: never;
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
                    "text/event-stream": components["schemas"]["Addressed"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    upload_file: {
        parameters: {
            query: {
                name: string;
            };
            header?: {
                /** @description For 24 hours, the same request with the same key gets the first reply and does nothing more. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/octet-stream": unknown;
            };
        };
        responses: {
            /** @description Document created, URL follows */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Attached"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    fit_uploads: {
        parameters: {
            query: {
                ids: string;
                model?: string | null;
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
                    "application/json": components["schemas"]["Page_yuba.agent.attachments.Fit_"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    download_upload: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                upload_id: string;
            };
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
                    "application/octet-stream": unknown;
                };
            };
            default: components["responses"]["Error"];
        };
    };
    withdraw_upload: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                upload_id: string;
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
            default: components["responses"]["Error"];
        };
    };
    get_speech: {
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
                    "application/json": components["schemas"]["SpeechOffer"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    transcribe: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, the same request with the same key gets the first reply and does nothing more. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/octet-stream": unknown;
            };
        };
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Speech"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    read_aloud: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, the same request with the same key gets the first reply and does nothing more. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Speech"];
            };
        };
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "audio/mpeg": string;
                };
            };
            default: components["responses"]["Error"];
        };
    };
    list_keys: {
        parameters: {
            query?: {
                user_id?: string | null;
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
                    "application/json": components["schemas"]["Page_yuba.server.routes.keys.KeyWithUsage_"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    create_key: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, the same request with the same key gets the first reply and does nothing more. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewKey"];
            };
        };
        responses: {
            /** @description Document created, URL follows */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MadeKey"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    revoke_key: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                key_id: string;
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
            default: components["responses"]["Error"];
        };
    };
    change_key: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                key_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["KeyChange"];
            };
        };
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Key"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    list_webhooks: {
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
                    "application/json": components["schemas"]["Page_yuba.store.webhooks.Webhook_"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    create_webhook: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, the same request with the same key gets the first reply and does nothing more. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewWebhook"];
            };
        };
        responses: {
            /** @description Document created, URL follows */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MadeWebhook"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    remove_webhook: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                webhook_id: string;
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
            default: components["responses"]["Error"];
        };
    };
    list_deliveries: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                webhook_id: string;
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
                    "application/json": components["schemas"]["Page_yuba.store.webhooks.Delivery_"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    test_webhook: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, the same request with the same key gets the first reply and does nothing more. */
                "Idempotency-Key"?: string;
            };
            path: {
                webhook_id: string;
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
                    "application/json": components["schemas"]["Delivery"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    get_wallet: {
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
                    "application/json": components["schemas"]["Wallet"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    get_wallet_history: {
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
                    "application/json": components["schemas"]["Page_yuba.accounts.statements.Movement_"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    list_member_prices: {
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
                    "application/json": components["schemas"]["Page_yuba.server.routes.billing.MemberPrice_"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    get_user_history: {
        parameters: {
            query?: {
                cursor?: string | null;
                limit?: number;
            };
            header?: never;
            path: {
                user_id: string;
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
                    "application/json": components["schemas"]["Page_yuba.accounts.statements.Movement_"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    deposit: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, the same request with the same key gets the first reply and does nothing more. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Transfer"];
            };
        };
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Wallet"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    withdraw: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, the same request with the same key gets the first reply and does nothing more. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Transfer"];
            };
        };
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Wallet"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    audit_wallets: {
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
                    "application/json": components["schemas"]["Audit"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    list_batches: {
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
                    "application/json": components["schemas"]["Page_yuba.accounts.codes.Batch_"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    create_batch: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, the same request with the same key gets the first reply and does nothing more. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewBatch"];
            };
        };
        responses: {
            /** @description Document created, URL follows */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MadeBatch"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    list_codes: {
        parameters: {
            query?: {
                cursor?: string | null;
                limit?: number;
            };
            header?: never;
            path: {
                batch_id: string;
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
                    "application/json": components["schemas"]["Page_yuba.accounts.codes.Code_"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    revoke_batch: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                batch_id: string;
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
            default: components["responses"]["Error"];
        };
    };
    revoke_code: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                code_id: string;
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
            default: components["responses"]["Error"];
        };
    };
    redeem_code: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, the same request with the same key gets the first reply and does nothing more. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Redemption"];
            };
        };
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Redeemed"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    get_integrations: {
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
                    "application/json": components["schemas"]["Integrations"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    change_integrations: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SecretsChange"];
            };
        };
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Integrations"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    list_models: {
        parameters: {
            query?: {
                hidden?: boolean;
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
                    "application/json": components["schemas"]["Page_yuba.llm.offers.ModelInfo_"];
                };
            };
            default: components["responses"]["Error"];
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
            default: components["responses"]["Error"];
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
            default: components["responses"]["Error"];
        };
    };
    refresh_catalogue: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, the same request with the same key gets the first reply and does nothing more. */
                "Idempotency-Key"?: string;
            };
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
            default: components["responses"]["Error"];
        };
    };
    get_payment_offer: {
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
                    "application/json": components["schemas"]["PaymentOffer"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    check_out: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, the same request with the same key gets the first reply and does nothing more. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewOrder"];
            };
        };
        responses: {
            /** @description Document created, URL follows */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Checkout"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    list_own_orders: {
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
                    "application/json": components["schemas"]["Page_yuba.accounts.payments.orders.Payment_"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    list_payments: {
        parameters: {
            query?: {
                user_id?: string | null;
                troubled?: boolean;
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
                    "application/json": components["schemas"]["Page_yuba.accounts.payments.orders.Payment_"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    check_payment: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, the same request with the same key gets the first reply and does nothing more. */
                "Idempotency-Key"?: string;
            };
            path: {
                payment_id: string;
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
                    "application/json": components["schemas"]["Payment"];
                };
            };
            default: components["responses"]["Error"];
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
            default: components["responses"]["Error"];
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
            default: components["responses"]["Error"];
        };
    };
    add_provider: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, the same request with the same key gets the first reply and does nothing more. */
                "Idempotency-Key"?: string;
            };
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
            default: components["responses"]["Error"];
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
            default: components["responses"]["Error"];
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
            default: components["responses"]["Error"];
        };
    };
    add_keys: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, the same request with the same key gets the first reply and does nothing more. */
                "Idempotency-Key"?: string;
            };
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
            default: components["responses"]["Error"];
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
            default: components["responses"]["Error"];
        };
    };
    test_provider: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, the same request with the same key gets the first reply and does nothing more. */
                "Idempotency-Key"?: string;
            };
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
            default: components["responses"]["Error"];
        };
    };
    test_draft: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, the same request with the same key gets the first reply and does nothing more. */
                "Idempotency-Key"?: string;
            };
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
            default: components["responses"]["Error"];
        };
    };
    find_local_servers: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, the same request with the same key gets the first reply and does nothing more. */
                "Idempotency-Key"?: string;
            };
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
            default: components["responses"]["Error"];
        };
    };
    start_sign_in: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, the same request with the same key gets the first reply and does nothing more. */
                "Idempotency-Key"?: string;
            };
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
            default: components["responses"]["Error"];
        };
    };
    finish_sign_in: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, the same request with the same key gets the first reply and does nothing more. */
                "Idempotency-Key"?: string;
            };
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
            default: components["responses"]["Error"];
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
            default: components["responses"]["Error"];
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
                    [key: string]: string | boolean | number | string[] | null;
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
            default: components["responses"]["Error"];
        };
    };
    get_config_file: {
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
                    "application/json": components["schemas"]["ConfigFile"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    save_config_file: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ConfigFile"];
            };
        };
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ConfigFile"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    check_config_file: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, the same request with the same key gets the first reply and does nothing more. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["FileText"];
            };
        };
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Verdict"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    list_caches: {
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
                    "application/json": components["schemas"]["Page_yuba.config.caches.CacheInfo_"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    clear_cache: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: "prices" | "models" | "symbols";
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
            default: components["responses"]["Error"];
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
            default: components["responses"]["Error"];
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
            default: components["responses"]["Error"];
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
            default: components["responses"]["Error"];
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
            default: components["responses"]["Error"];
        };
    };
    try_translator: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, the same request with the same key gets the first reply and does nothing more. */
                "Idempotency-Key"?: string;
            };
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
                    "application/json": components["schemas"]["TranslationTrial"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    list_users: {
        parameters: {
            query?: {
                q?: string;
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
                    "application/json": components["schemas"]["Page_yuba.accounts.members.Account_"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    create_user: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, the same request with the same key gets the first reply and does nothing more. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewUser"];
            };
        };
        responses: {
            /** @description Document created, URL follows */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Account"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    get_user: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                user_id: string;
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
                    "application/json": components["schemas"]["Account"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    change_user: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                user_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["UserChange"];
            };
        };
        responses: {
            /** @description Request fulfilled, document follows */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Account"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    list_invitations: {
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
                    "application/json": components["schemas"]["Page_yuba.accounts.invitations.Invitation_"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    create_invitation: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, the same request with the same key gets the first reply and does nothing more. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewInvitation"];
            };
        };
        responses: {
            /** @description Document created, URL follows */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MadeInvitation"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    revoke_invitation: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                invitation_id: string;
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
            default: components["responses"]["Error"];
        };
    };
    get_metrics: {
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
                    "text/plain; version=0.0.4": string;
                };
            };
            default: components["responses"]["Error"];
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
            default: components["responses"]["Error"];
        };
    };
    v1_chat_completions: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    model: string;
                } & {
                    [key: string]: unknown;
                };
            };
        };
        responses: {
            /** @description The reply */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": Record<string, never>;
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    v1_responses: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    model: string;
                } & {
                    [key: string]: unknown;
                };
            };
        };
        responses: {
            /** @description The reply */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": Record<string, never>;
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    v1_messages: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    model: string;
                } & {
                    [key: string]: unknown;
                };
            };
        };
        responses: {
            /** @description The reply */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": Record<string, never>;
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    v1_messages_count_tokens: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    model: string;
                } & {
                    [key: string]: unknown;
                };
            };
        };
        responses: {
            /** @description The reply */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": Record<string, never>;
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    v1_embeddings: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    model: string;
                } & {
                    [key: string]: unknown;
                };
            };
        };
        responses: {
            /** @description The reply */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": Record<string, never>;
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    v1_models: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The reply */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": Record<string, never>;
                };
            };
            /** @description An error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
}
