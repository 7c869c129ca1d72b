/** The few words of attachments and speech that the first page needs. */

import { translated } from ".";

export const useWaysInText = translated(
  {
    attach: "Attach files",
    drop: "Drop to attach",
    dictate: "Dictate",
    readAloud: "Read aloud",
    stopReading: "Stop reading",
  },
  {
    attach: "添加附件",
    drop: "松开即可添加",
    dictate: "语音输入",
    readAloud: "朗读",
    stopReading: "停止朗读",
  },
  {
    attach: "ファイルを添付",
    drop: "ドロップして添付",
    dictate: "音声入力",
    readAloud: "読み上げ",
    stopReading: "読み上げを停止",
  },
);
