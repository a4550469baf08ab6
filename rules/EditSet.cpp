#include "rules/EditSet.h"

namespace tex2obj {

Edit &EditSet::add(Placed What, Owner OwnedBy, EditOrder Order) {
  Edit &Added = All.emplace_back(What.Where, std::move(What.Text), OwnedBy);
  Added.Order = Order;
  Added.NeedsHeader = needsSupportFile(Added.Text);
  return Added;
}

Edit &EditSet::add(Placed What, Owner OwnedBy, unsigned Parse,
                   const Anchor &Origin, Remedy OnConflict, EditOrder Order) {
  Edit &Added = add(std::move(What), OwnedBy, Order);
  Added.Parse = Parse;
  Added.Origin = Origin;
  Added.OnConflict = OnConflict;
  return Added;
}

} // namespace tex2obj
