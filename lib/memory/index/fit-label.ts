/** The pages open a dialog of its own for the fix with this label. */
export const FIT_LABEL = "Fit the index";
