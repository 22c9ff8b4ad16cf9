// Memory in other languages: a Portuguese project, and a Japanese one that has no index.
import { type DemoFolder, feedback, flat, indexed, project, reference, rule, user } from "@/lib/cli/demo/notes";

const regra = (text: string, why: string, how: string) => `${text}\n\n**Por quê:** ${why}\n**Como aplicar:** ${how}`;

export const feiraLivre = indexed(
  user(
    "idioma",
    280,
    "Prefere conversar em português e programar em inglês",
    "Responda em português do Brasil. Nomes de variáveis e mensagens de commit ficam em inglês.",
  ),
  feedback(
    "peso-em-gramas",
    150,
    "Pesos são guardados em gramas inteiros",
    regra(
      "Guarde todo peso em gramas inteiros, nunca em quilos com vírgula.",
      "0,1 + 0,2 kg de tomate virou 0,30000000000000004 no recibo.",
      "converta só na tela. A balança está em [[configuracao-da-balanca]].",
    ),
  ),
  feedback(
    "celular-antigo",
    70,
    "Toda tela precisa abrir num celular de 2 GB com 3G",
    regra(
      "Mantenha cada página abaixo de 150 KB.",
      "os feirantes usam aparelhos antigos, e o sinal na praça é fraco.",
      "meça antes de acrescentar qualquer biblioteca.",
    ),
  ),
  project(
    "pagamento-por-qr",
    17,
    "O pedido só é confirmado pelo aviso do banco",
    regra(
      "O pedido pago por QR code só é confirmado quando chega o aviso do banco.",
      "já mostraram comprovante falso na barraca de queijos.",
      "nunca confie no retorno do navegador.",
    ),
  ),
  project(
    "hora-da-xepa",
    29,
    "Depois do meio-dia os preços caem sozinhos",
    regra(
      "Depois do meio-dia cada barraca pode ativar um desconto automático.",
      "o que não é vendido até as 14h vai para o lixo.",
      "o desconto vale por item pesado; veja [[peso-em-gramas]].",
    ),
  ),
  reference(
    "configuracao-da-balanca",
    88,
    "Configuração da balança Bluetooth",
    "A balança envia uma linha a cada 200 ms, a 9600 bauds. O peso só vale quando a linha começa com `ST` (estável).",
  ),
  flat(
    reference(
      "glossario",
      505,
      "Palavras da feira usadas no código",
      "- **barraca** (`stall`): o ponto de venda\n- **xepa** (`clearance`): a sobra do fim da feira\n- **freguês** (`regular`): quem compra toda semana",
    ),
  ),
);

export const hanabi: DemoFolder = {
  notes: [
    user("language", 230, "説明は日本語、コメントは英語", "説明は日本語で簡潔に。コード内のコメントは英語で書く。"),
    feedback(
      "frame-budget",
      104,
      "描画ループの中でメモリを確保しない",
      rule(
        "描画ループの中で配列やオブジェクトを新しく作らない。",
        "ガベージコレクションのたびに花火が一瞬止まって見えた。",
        "粒子は [[particle-pool]] から借りて、使い終わったら返す。",
      ),
    ),
    project(
      "particle-pool",
      23,
      "粒子は起動時に二万個まとめて確保する",
      rule(
        "粒子は起動時に二万個確保し、使い回す。",
        "フィナーレでは同時に一万八千個が必要になる。",
        "足りないときは一番古い粒子から消す。",
      ),
    ),
    feedback(
      "reduced-motion",
      39,
      "点滅は一秒に三回まで",
      rule(
        "画面全体の点滅は一秒に三回までにする。",
        "強い点滅で気分が悪くなる人がいる。",
        "新しい演出を足すたびに確認する。",
      ),
    ),
    reference(
      "flame-colours",
      77,
      "炎色反応と色の設定の対応表",
      "| 元素 | 色 | 色相 |\n|---|---|---|\n| ストロンチウム | 紅 | 350 |\n| ナトリウム | 黄 | 48 |\n| バリウム | 緑 | 110 |\n| 銅 | 青緑 | 185 |",
    ),
  ],
};
