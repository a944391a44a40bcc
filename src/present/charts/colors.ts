// Chart colors. All are mid tones, so that one image is legible on both white and black backgrounds.

/** For text and rule marks. Its contrast ratio exceeds 4 against both white and black. */
export const textColor = '#757c87';
export const accentColor = '#2f86d1';
export const secondaryColor = '#e08a00';

/** Based on the Okabe-Ito color-blind-safe palette, without black and yellow. */
export const seriesColors = [accentColor, secondaryColor, '#009e73', '#cc79a7', '#6cc3ee', '#c8480a', '#8d94a0', '#7a5fd0'];

/** For a stacked bar with three categories, typically favorable, neutral and unfavorable. */
export const threeCategoryColors = [accentColor, '#a9b0ba', secondaryColor];

/** Sequential scale from light to dark, so that it stays ordered in grayscale. */
export const heatmapColors = ['#eaf3fb', '#a9d0ee', '#5ba3dc', '#2470b8', '#16447f'];
