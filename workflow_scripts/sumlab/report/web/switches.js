// Shows the tables and plots that match their group's switches.
function drawSwitched(group) {
  const menus = [...group.querySelectorAll(".controls select")];
  for (const menu of menus) {
    const values = [...menu.options].map((option) => option.value);
    menu.value = values.includes(chosen(menu.id)) ? chosen(menu.id) : values[0];
  }
  const members = [...group.querySelectorAll("figure")];
  for (const member of members) {
    const switches = JSON.parse(member.dataset.switches);
    member.hidden = menus.some((menu) => switches[menu.name] !== menu.value);
  }
  group.querySelector(".nothing").hidden = members.some((member) => !member.hidden);
  const variants = group.querySelector(".controls input");
  if (variants) {
    variants.checked = chosen(variants.id) === "1";
    for (const row of group.querySelectorAll("tr.folded")) row.hidden = !variants.checked;
  }
}

views.push(() => document.querySelectorAll(".switched").forEach(drawSwitched));
