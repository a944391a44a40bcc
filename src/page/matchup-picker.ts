// The lists from which a reader picks an attacker, its attack and a target.
import { createButton, createElement } from './dom.js';
import type { ConvertedFile, FileUnit } from './imported-file.js';
import { areSameGame, createPickedScript, type PickedUnit } from './picked-matchup.js';

/** A `<select>` of units, grouped by file. */
class UnitSelect {
  readonly node: HTMLSelectElement;
  private picks: PickedUnit[] = [];

  constructor(
    label: string,
    private readonly isEligible: (unit: FileUnit) => boolean,
  ) {
    this.node = createElement('select', { ariaLabel: label });
  }

  get pick(): PickedUnit | undefined {
    return this.picks[this.node.selectedIndex];
  }

  /** Selects the first unit of `preferredFile` if it has one, and otherwise keeps the selection. */
  setFiles(files: readonly ConvertedFile[], preferredFile?: ConvertedFile): void {
    const previousUnit = this.pick?.unit;
    const groups = files.map(file => file.units.filter(this.isEligible).map(unit => ({ file, unit })));
    this.picks = groups.flat();
    const createGroup = (picks: PickedUnit[]): HTMLElement =>
      createElement('optgroup', { label: picks[0].file.name }, ...picks.map(({ unit }) => new Option(unit.title)));
    this.node.replaceChildren(...groups.filter(picks => picks.length > 0).map(createGroup));
    const indices = [
      this.picks.findIndex(({ file }) => file === preferredFile),
      this.picks.findIndex(({ unit }) => unit === previousUnit),
    ];
    this.node.selectedIndex = indices.find(index => index >= 0) ?? 0;
  }
}

export class MatchupPicker {
  readonly node: HTMLElement;
  private files: readonly ConvertedFile[] = [];
  private readonly attackerSelect = new UnitSelect('Attacker', ({ attacks }) => attacks.length > 0);
  private readonly attackSelect = createElement('select', { ariaLabel: 'Attacks with' });
  private readonly targetSelect = new UnitSelect('Target', ({ target }) => target !== undefined);
  private readonly hint = createElement('p', { className: 'aside' });
  private readonly submitButton: HTMLButtonElement;

  constructor(openScript: (source: string) => void) {
    const submit = (): void => {
      const attacker = this.attackerSelect.pick!;
      openScript(createPickedScript(attacker, attacker.unit.attacks[this.attackSelect.selectedIndex], this.targetSelect.pick!));
    };
    this.submitButton = createButton('Show the odds', submit, 'primary');
    this.attackerSelect.node.onchange = () => this.updateForAttacker();
    const fields = [this.attackerSelect.node, this.attackSelect, this.targetSelect.node].map(select =>
      createElement('div', {}, createElement('span', { ariaHidden: 'true' }, select.ariaLabel!), select),
    );
    this.node = createElement('div', { className: 'picker' }, ...fields, this.submitButton, this.hint);
  }

  /** `addedFile` supplies the target, and also the attacker if the current one is of another game. */
  setFiles(files: readonly ConvertedFile[], addedFile?: ConvertedFile): void {
    this.files = files;
    this.node.hidden = files.length === 0;
    const attacker = this.attackerSelect.pick;
    this.attackerSelect.setFiles(files, attacker && addedFile && areSameGame(attacker.file, addedFile) ? undefined : addedFile);
    this.updateForAttacker(addedFile);
  }

  private updateForAttacker(targetFile?: ConvertedFile): void {
    const attacker = this.attackerSelect.pick;
    this.attackSelect.replaceChildren(...(attacker?.unit.attacks ?? []).map(({ label }) => new Option(label)));
    const targetFiles = this.files.filter(file => !attacker || areSameGame(attacker.file, file));
    this.targetSelect.setFiles(targetFiles, targetFile);
    const missingRole = attacker ? (this.targetSelect.pick ? undefined : 'a target of this game') : 'an attacker';
    this.hint.textContent = missingRole ? `Add a file that has ${missingRole}, or use these names in the script.` : '';
    this.submitButton.disabled = missingRole !== undefined;
  }
}
