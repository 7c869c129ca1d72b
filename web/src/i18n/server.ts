/** The words of the pages on translation and on the server itself. */

import { addErrors, translated } from ".";
import { error } from "./en";

const pair = (title: string, hint: string): [string, string] => [title, hint];

export const useServerText = translated(
  {
    translationLead:
      "For conversations that have it switched on: the model works in English, and you in your language.",
    translators: { model: "The cheap model", niutrans: "NiuTrans", custom: "A service of your own" },
    addressFirst: "Save the address first. The key is kept for that address alone.",
    testTitle: "Try it",
    testHint: "Translates one short sentence into Chinese, which may be charged.",
    saveFirst: "Save your changes first.",
    test: "Test",
    translatedBy: (by: string) => `It works: ${by}`,

    facts: {
      version: "Version",
      system: "System",
      address: "Address",
      home: "Data folder",
      database: "Database",
      extras: "Extras",
    },
    caches: "Caches",
    cachesLead: "Clearing one loses no conversation, file or setting.",
    cached: {
      prices: pair("Downloaded prices", "Without them, the prices that came with Yuba apply."),
      models: pair(
        "What providers said of their models",
        "Windows and quirks. A connection test learns the windows again.",
      ),
      symbols: pair("Index of code", "It is built again when a project needs it."),
    },
    empty: "Empty",
    clear: "Clear",

    raw: "The raw text of the config file",
    check: "Check",
    saveFile: "Save the file",
    sound: "No faults. It is not saved yet.",
    fault: "This text cannot be used, and was not saved",
    faultAt: (line: number) => `Line ${line} has a fault. Nothing was saved`,
    stale: "The file has changed since you began",
    staleHint: "Your text is still above. Copy into it what you want to keep, or discard it.",
    present: "The file as it is now",
    keepMine: "Go on with my text",
  },
  {
    translationLead: "用于开启了翻译的对话：模型使用英语，你使用自己的语言。",
    translators: { model: "经济模型", niutrans: "小牛翻译", custom: "自定义服务" },
    addressFirst: "请先保存地址。密钥只对该地址有效。",
    testTitle: "试一试",
    testHint: "把一个英文短句译成中文，可能产生费用。",
    saveFirst: "请先保存修改。",
    test: "测试",
    translatedBy: (by) => `翻译成功：${by}`,

    facts: {
      version: "版本",
      system: "系统",
      address: "地址",
      home: "数据目录",
      database: "数据库",
      extras: "可选组件",
    },
    caches: "缓存",
    cachesLead: "清除缓存不会丢失对话、文件或设置。",
    cached: {
      prices: pair("下载的价格", "清除后使用 Yuba 自带的价格。"),
      models: pair("服务商提供的模型信息", "窗口大小和兼容性细节。测试连接时会重新获取窗口大小。"),
      symbols: pair("代码索引", "项目需要时会重新建立。"),
    },
    empty: "无内容",
    clear: "清除",

    raw: "配置文件的原始内容",
    check: "检查",
    saveFile: "保存文件",
    sound: "没有发现问题，尚未保存。",
    fault: "内容有误，没有保存",
    faultAt: (line) => `第 ${line} 行有误，没有保存`,
    stale: "你编辑期间，文件已被修改",
    staleHint: "你的内容仍在上方。请把需要保留的部分复制进去，或者放弃修改。",
    present: "文件现在的内容",
    keepMine: "继续使用我的内容",
  },
  {
    translationLead: "翻訳をオンにした会話で使います。モデルは英語で、あなたは自分の言語でやり取りできます。",
    translators: { model: "低コストモデル", niutrans: "NiuTrans", custom: "独自のサービス" },
    addressFirst: "先にアドレスを保存してください。キーはそのアドレス専用に保管されます。",
    testTitle: "動作確認",
    testHint: "短い英文を 1 つ中国語に翻訳します。料金がかかる場合があります。",
    saveFirst: "先に変更を保存してください。",
    test: "テスト",
    translatedBy: (by) => `翻訳できました：${by}`,

    facts: {
      version: "バージョン",
      system: "システム",
      address: "アドレス",
      home: "データの場所",
      database: "データベース",
      extras: "追加機能",
    },
    caches: "キャッシュ",
    cachesLead: "消去しても、会話、ファイル、設定は失われません。",
    cached: {
      prices: pair("ダウンロードした料金", "消去すると、Yuba に同梱の料金が使われます。"),
      models: pair(
        "プロバイダーから得たモデル情報",
        "ウィンドウと互換性の情報です。ウィンドウは接続テストで再取得されます。",
      ),
      symbols: pair("コードの索引", "プロジェクトで必要になると再作成されます。"),
    },
    empty: "なし",
    clear: "消去",

    raw: "設定ファイルの内容",
    check: "検証",
    saveFile: "ファイルを保存",
    sound: "問題はありません。まだ保存されていません。",
    fault: "内容に誤りがあるため、保存していません",
    faultAt: (line) => `${line} 行目に誤りがあるため、保存していません`,
    stale: "編集中にファイルが変更されました",
    staleHint: "入力した内容は上に残っています。残したい部分を書き写すか、破棄してください。",
    present: "現在のファイル",
    keepMine: "自分の内容で続ける",
  },
);

addErrors(
  { stale_file: error("The file has changed since you began", "Nothing was saved, and your text is kept.") },
  { stale_file: ["你编辑期间，文件已被修改", "没有保存，你的内容仍然保留。"] },
  { stale_file: ["編集中にファイルが変更されました", "保存していません。入力した内容は残っています。"] },
);
