// Copies a link from the field that shows it.

/**
 * @param {HTMLInputElement} field
 * @returns {Promise<string>} What to tell the player.
 */
export async function copyLink(field) {
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    // Plain http has no `navigator.clipboard`.
    field.focus();
    field.select();
    if (!document.execCommand("copy")) return "The link is selected: copy it from there.";
  }
  return "Link copied.";
}
