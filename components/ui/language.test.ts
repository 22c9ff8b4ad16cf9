import { expect, test } from "vitest";
import { languageOf } from "./language";

test.each([
  ["統合テストでは本物のデータベースを使う", "ja"],
  ["통합 테스트는 실제 DB를 사용한다", "ko"],
  ["集成测试使用真实的数据库", undefined],
  ["The button is labelled はい in the Japanese build.", undefined],
  ["", undefined],
])("%s is %s", (text, language) => expect(languageOf(text)).toBe(language));
