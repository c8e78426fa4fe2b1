// Answers an exported page's questions from the recording inside it.
import type { Lineage, Outline, Pane, Recording, Row, TraceQuery } from "../protocol.gen";
import { Failure, type Method, type Oracle, type Params, type Question, type Result } from "./connection";

type Answers = { [M in Method]?: (params: Params<M>, question: Question<M>) => Result<M> };

export class Playback implements Oracle {
  constructor(private recording: Recording) {}

  private answers: Answers = {
    compile: (_, { onEvent }) => {
      onEvent?.(this.recording.steps);
      return this.recording.outcome;
    },
    show: (pane) => this.outline(pane),
    trace: (query) => this.lineage(query),
    locate: ({ pane, ops }) => this.outline(pane).rows.findIndex((row) => ops?.includes(row.right?.op ?? 0)),
  };

  async ask<M extends Method>(question: Question<M>): Promise<Result<M>> {
    const answer = this.answers[question.method];
    if (!answer) throw new Failure("an exported page cannot do this; open the source in irscope");
    return answer(question.params, question);
  }

  close(): void {}

  private lineage({ op = 0, anchor }: TraceQuery): Lineage {
    const { lineages = [] } = this.recording;
    const isAnchored = (lineage: Lineage) => JSON.stringify(lineage.anchor) === JSON.stringify(anchor);
    const found = anchor ? lineages.find(isAnchored) : lineages[op - 1];
    return found ?? { op: 0, anchor: { line: 0, column: 0, name: "" }, related: [], events: [] };
  }

  private outline(pane: Pane): Outline {
    const diff = this.recording.diffs[pane.step] ?? { total: 0, rows: [] };
    if (pane.diff) return diff;
    const rows = diff.rows.flatMap(({ right }): Row[] =>
      !right || ["removed", "was", "left"].includes(right.change ?? "")
        ? []
        : [{ right: { ...right, change: undefined, marks: undefined, note: undefined } }],
    );
    return { total: rows.length, rows };
  }
}
