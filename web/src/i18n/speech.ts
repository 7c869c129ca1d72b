import { addErrors, translated } from ".";

export const useSpeechText = translated(
  { recording: "Recording", finish: "Finish dictating", discard: "Discard the recording", working: "Transcribing…" },
  { recording: "正在录音", finish: "完成语音输入", discard: "放弃录音", working: "正在转写…" },
  { recording: "録音中", finish: "音声入力を完了", discard: "録音を破棄", working: "文字起こし中…" },
);

addErrors(
  {
    microphone_insecure: ["The browser allows no microphone here", "Open Yuba over HTTPS, or on localhost."],
    microphone_denied: ["The microphone is blocked", "Allow it for this site in the browser's settings."],
    microphone_missing: ["No microphone could be used", "Connect one, or close the program that has it."],
    nothing_heard: ["No words were heard", "Check the microphone, and speak again."],
    nothing_to_read: ["This reply has nothing to read aloud", "Code is passed over."],
    not_audio: ["The recording could not be read", "Speak for a little longer, or try another browser."],
    not_played: ["The browser could not play the speech", "Allow sound for this site, and try again."],
    no_speech: ["No speech model is set", "Choose one in Settings, or ask an admin."],
  },
  {
    microphone_insecure: ["浏览器不允许在此使用麦克风", "请通过 HTTPS 或 localhost 打开 Yuba。"],
    microphone_denied: ["麦克风已被禁用", "请在浏览器设置中允许此网站使用麦克风。"],
    microphone_missing: ["没有可用的麦克风", "请连接麦克风，或关闭正在占用它的程序。"],
    nothing_heard: ["没有听到任何内容", "请检查麦克风后再说一次。"],
    nothing_to_read: ["这条回复没有可朗读的内容", "代码不会被朗读。"],
    not_audio: ["无法读取录音", "请多说一会儿，或换一个浏览器。"],
    not_played: ["浏览器无法播放语音", "请允许此网站播放声音后重试。"],
    no_speech: ["尚未设置语音模型", "请在设置中选择，或联系管理员。"],
  },
  {
    microphone_insecure: ["ここではマイクを使用できません", "HTTPS または localhost で Yuba を開いてください。"],
    microphone_denied: ["マイクがブロックされています", "ブラウザーの設定で、このサイトに許可してください。"],
    microphone_missing: ["使用できるマイクがありません", "マイクを接続するか、使用中のアプリを閉じてください。"],
    nothing_heard: ["音声を聞き取れませんでした", "マイクを確認して、もう一度話してください。"],
    nothing_to_read: ["この返信には読み上げる内容がありません", "コードは読み上げません。"],
    not_audio: ["録音を読み取れませんでした", "もう少し長く話すか、別のブラウザーをお試しください。"],
    not_played: ["音声を再生できませんでした", "このサイトの音声を許可して、もう一度お試しください。"],
    no_speech: ["音声モデルが設定されていません", "設定で選ぶか、管理者にお問い合わせください。"],
  },
);
