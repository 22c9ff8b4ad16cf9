import type { Rule } from "@/lib/audit/rule";
import { secret } from "./secret";

export const RULES: Rule[] = [secret];
